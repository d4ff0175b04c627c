import { z } from "zod";
import { modelPrices } from "@/db/schema/prices";
import type { Rates } from "@/lib/billing/rates";
import { defineService } from "../service";
import { revisePrices } from "./change";

const RATE_RULE = "A price is a number of dollars from 0 to 100,000.";
const rate = z.number(RATE_RULE).min(0, RATE_RULE).max(100_000, RATE_RULE);

export const setModelPrice = defineService({
  role: "owner",
  input: z.object({
    model: z.string().trim().min(1, "Name the model.").max(200),
    input: rate,
    output: rate,
    cacheRead: rate.optional(),
    cacheWrite: rate.optional(),
    cacheWriteLong: rate.optional(),
  }),
  run: (context, { model, input, output, cacheRead = input, cacheWrite = input, cacheWriteLong = cacheWrite }) =>
    context.db.transaction(async (tx) => {
      const rates: Rates = { input, output, cacheRead, cacheWrite, cacheWriteLong };
      await revisePrices(tx, context, { model });
      await tx
        .insert(modelPrices)
        .values({ workspaceId: context.workspaceId, model, rates })
        .onConflictDoUpdate({ target: [modelPrices.workspaceId, modelPrices.model], set: { rates } });
    }),
});
