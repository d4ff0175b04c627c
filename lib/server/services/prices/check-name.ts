import { z } from "zod";
import { connections } from "@/db/schema/connections";
import { type Doubt, doubtPriced, doubtServed, doubtUsed } from "@/lib/engine/billing/misnamed";
import { type Pricing, priceBook } from "@/lib/engine/billing/price-book";
import { own } from "../own";
import { type Context, defineService } from "../service";
import { tracesByModel } from "./list";
import { workspacePricing } from "./pricing";

/** Where the name should be found: in the price list, in the traces, or at a connection, which may not be saved yet. */
const among = z.union([z.enum(["prices", "traces"]), z.object({ connectionId: z.uuid().nullable() })]);

export type Among = z.output<typeof among>;

async function doubtOf(context: Context, model: string, where: Among, pricing: Pricing): Promise<Doubt | null> {
  if (where === "prices") return doubtPriced(model, pricing);
  const { id, name, models } = connections;
  const servers = await own(context, connections).select({ id, name, models });
  if (where === "traces") {
    const doubt = doubtUsed(model, [...(await tracesByModel(context)).keys()]);
    // A price may be set ahead of a run.
    return !doubt?.meant && servers.some(({ models }) => models.includes(model)) ? null : doubt;
  }
  const server = servers.find(({ id }) => id === where.connectionId);
  if (server?.models.length) return doubtServed(model, server);
  // Any name may be right on a server that lists none, so only a near miss is pointed out.
  const doubt = doubtPriced(model, pricing);
  return doubt?.meant ? doubt : null;
}

/** What a form says of a model's name while it is typed, and the model's present rates. */
export const checkModelName = defineService({
  role: "viewer",
  input: z.object({ model: z.string().trim().min(1).max(200), among }),
  async run(context, { model, among }) {
    const pricing = await workspacePricing(context);
    return { doubt: await doubtOf(context, model, among, pricing), card: priceBook(pricing).ratesAt(model, null) };
  },
});
