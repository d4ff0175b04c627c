import { z } from "zod";
import { CAUSES } from "@/lib/engine/billing/invoice/compare";
import { count, instant, share, usd } from "@/lib/reports/schemas/common";

const day = z.iso.date();
const dollars = (about: string) => z.number().describe(about);

export const invoiceExportBody = z.object({
  ...{ id: z.uuid(), name: z.string(), provider: z.string(), organization: z.string() },
  ...{ kind: z.enum(["cost", "usage"]), from: day, to: day, createdAt: instant, warnings: z.array(z.string()) },
  replacedDays: count.describe("Its days on which another export counts in its place."),
});

const match = z.object({
  invoiceUsd: dollars("What the provider charged, or its token counts at the workspace's prices."),
  loggedUsd: dollars("Recorded in the logs and paid by the token, without unpriced calls."),
  explainedUsd: dollars("The lesser of the two, summed over each day and model."),
  unexplainedUsd: dollars("Charged and not logged."),
  unbilledUsd: dollars("Logged and not charged."),
  share: share.describe("Explained, of the invoice."),
  unpricedCalls: count,
});

const providerMatch = z.object({
  provider: z.string(),
  basis: z.enum(["cost", "usage", "mixed"]).describe("The kind of export that the days come from."),
  total: match,
  days: z.array(match.extend({ day })).describe("The UTC days that an export covers."),
  models: z.array(match.extend({ name: z.string() })),
  causes: z.array(z.object({ cause: z.enum(CAUSES), usd: z.number(), days: z.array(day), names: z.array(z.string()) })),
  groups: z.array(z.string()).describe("The provider's workspaces or projects."),
  keys: z.array(z.object({ group: z.string().nullable(), key: z.string().nullable(), invoiceUsd: z.number() })),
  priceCheck: z
    .object({ chargedUsd: z.number(), pricedUsd: z.number() })
    .nullable()
    .describe("Where both kinds of export cover a day: the charge, and the same tokens at the workspace's prices."),
  discount: share.describe("Off list prices, where the export gives them."),
  undercountUsd: dollars("Estimated: what the logs lack where their output counts are a lower bound."),
  mayLackLongContext: z.boolean().describe("Tokens were priced at standard rates, for want of their prompts' sizes."),
  partialDays: z.array(day).describe("Days that had not ended when their export was loaded."),
  apart: z
    .object({ seatValueUsd: usd, uncoveredUsd: usd, creditsUsd: z.number(), unpricedModels: z.array(z.string()) })
    .describe("In no other figure: use on seats, logs of days without an export, credits, and tokens without a price."),
});

export const invoiceBody = z.object({
  period: z.object({ from: day, to: day }),
  months: z.array(z.string()).describe("Those that an export covers."),
  providers: z.array(providerMatch),
});
