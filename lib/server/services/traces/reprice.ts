import { and, eq, lt } from "drizzle-orm";
import { z } from "zod";
import { priceSettings } from "@/db/schema/prices";
import { traces, traceVersions } from "@/db/schema/traces";
import { own } from "../own";
import { datedBy, loadPriceSettings, revisedPricing } from "../prices/pricing";
import { atomically, defineService } from "../service";
import { writeFigures } from "./figures";
import { contentOf } from "./pieces";

/** Brings the stored totals up to the newest prices. It never writes over a total from a later revision. */
export const repriceTraces = defineService({
  role: "member",
  input: z.object({ signal: z.instanceof(AbortSignal) }),
  async run(context, { signal }) {
    const table = own(context, traces);
    const { priceRevision, pricing } = await revisedPricing(context);
    const isOutdated = lt(traces.priceRevision, priceRevision);

    for (const { id } of await table.select({ id: traces.id }, isOutdated)) {
      // A later change has a job of its own.
      if ((await loadPriceSettings(context)).revision > priceRevision) return;
      const trace = await table.find(id, isOutdated);
      const packed = trace && (await contentOf(context, traceVersions, trace.versionId));
      if (!packed) continue;
      const totals = await context.threads.run("pricePacked", { packed, pricing: datedBy(pricing, trace) }, { signal });
      const isAsRead = and(isOutdated, eq(traces.versionId, trace.versionId));
      await atomically(context, (tx) => writeFigures(tx, id, { ...totals, priceRevision }, isAsRead));
    }
  },
});

export const failRepricing = defineService({
  role: "member",
  input: z.object({ reason: z.string() }),
  run: (context, { reason }) => own(context, priceSettings).update(undefined, { error: reason }),
});
