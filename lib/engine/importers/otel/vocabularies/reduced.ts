import { z } from "zod";
import { call } from "@/lib/engine/trace/schema";
import { type Fields, structured } from "../../fields";

/** The one attribute of a span that is stored without its text. */
export const REDUCED = "turnweigh.reading";

const reading = z.object({
  vocabulary: z.string().optional(),
  kind: z.enum(["call", "tool", "other"]).nullish(),
  facts: call
    .pick({ id: true, model: true, at: true, usage: true, loggedCostUsd: true, latencyMs: true, effort: true })
    .optional(),
  hadPrompt: z.boolean().optional(),
  /** A keyed hash of its `replyKey`. */
  reply: z.string().optional(),
});

export function readingOf(attributes: Fields) {
  return REDUCED in attributes ? reading.safeParse(structured(attributes[REDUCED])).data : undefined;
}
