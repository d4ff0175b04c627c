import { z } from "zod";
import { editableReasoning } from "./history";
import { count, share, tokensText } from "./options";
import { defineStrategy } from "./types";

export const rewriteReasoning = defineStrategy({
  name: "rewrite-reasoning",
  label: "Rewrite reasoning",
  explanation:
    "A model turns each past piece of reasoning into a short record: decisions, numbers, doubts, next action.",
  options: z.strictObject({
    ratio: share("Size of the record").default(0.3),
    cap: count("Longest record", "tokens", 1).default(400),
    min: count("Leave reasoning shorter than", "tokens").default(100),
  }),
  detail: ({ ratio, cap }) => `Into ${Math.round(ratio * 100)}% of its size, at most ${tokensText(cap)}`,
  traits: () => ({ editsReasoning: true }),
  step: (_, view, { ratio, cap, min }) => ({
    state: null,
    edits: editableReasoning(view)
      .filter((block) => block.tokens >= Math.max(1, min))
      .map((block) => ({
        op: "write",
        request: { task: "reasoning", sources: [block], budgetTokens: Math.min(cap, Math.ceil(block.tokens * ratio)) },
        replaces: [block.id],
      })),
  }),
});
