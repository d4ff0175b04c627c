import { and, between, eq, isNotNull, min } from "drizzle-orm";
import { comparisonTraces } from "@/db/schema/comparisons";
import { traces } from "@/db/schema/traces";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { found } from "../error";
import { own } from "../own";
import { loadReport } from "../report-store/rows";
import { defineService } from "../service";
import { loadTraceVersion } from "../traces/load-version";
import { urlInteger } from "../traces/profile";
import { MAX_SELECTED } from "../traces/select";
import { stepQuery } from "../traces/view-step";
import { recallingHost, runHosted } from "./host";

/** How many traces on either side of the chosen one are offered to switch to. */
const NEIGHBOURS = 100;

/** Replays one thread again, as the comparison did, to show a prompt. `view` is null if the trace was deleted. */
export const viewComparisonStep = defineService({
  role: "viewer",
  input: stepQuery.extend({ trace: urlInteger(0), strategy: urlInteger(0) }),
  async run(context, { id, trace: position, strategy: asked = 1, ...focus }) {
    const { db } = context;
    const { specs, ...terms } = (await loadReport(context, "comparison", id)).input.request;

    const ofComparison = eq(comparisonTraces.comparisonId, id);
    const { position: place, traceId, versionId } = comparisonTraces;
    const [first] = await own(context, comparisonTraces).select(
      { position: min(place) },
      ofComparison,
      isNotNull(versionId),
    );
    const wanted = Math.min(position ?? first?.position ?? 0, MAX_SELECTED);
    const members = await db
      .select({
        position: place,
        traceId,
        versionId,
        name: traces.name,
        title: traces.title,
        generated: traces.generated,
        keptText: traces.keptText,
      })
      .from(comparisonTraces)
      .leftJoin(traces, eq(traces.id, comparisonTraces.traceId))
      .where(and(ofComparison, between(comparisonTraces.position, wanted - NEIGHBOURS, wanted + NEIGHBOURS)))
      .orderBy(comparisonTraces.position);
    const trace = found(
      members.filter((member) => member.position === wanted),
      "trace",
    );

    const strategy = Math.min(asked, specs.length - 1);
    const spec = strategy > 0 ? specs[strategy] : undefined;
    const packed = trace.versionId && (await loadTraceVersion(context, { versionId: trace.versionId }));
    return {
      trace,
      traces: members,
      strategy,
      strategies: specs.map(parseSpec).map(({ label, detail }) => ({ label, detail })),
      open: focus.open,
      view:
        packed && trace.traceId
          ? await runHosted(context, recallingHost(context, trace.traceId), "viewComparedStep", {
              ...focus,
              ...terms,
              packed,
              spec,
            })
          : null,
    };
  },
});
