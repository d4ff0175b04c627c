import { z } from "zod";
import { historyBefore, openingBreakpoint } from "./history";
import { count, plural, tokensText } from "./options";
import { summarise } from "./summary";
import { defineStrategy } from "./types";

/** Only we write such a summary, so its instructions are those of `summaryPrompt`. */
const WRITING = { reads: "sources", passes: 1, instructionTokens: 75 } as const;

export const memory = defineStrategy({
  name: "memory",
  label: "Running summary",
  explanation: "Keeps the last few steps. At every step, a model folds the one that leaves into a summary.",
  options: z.strictObject({
    keep: count("Steps to keep", "steps", 1).default(3),
    cap: count("Summary size", "tokens", 1).default(1000),
  }),
  detail: ({ keep, cap }) => `A summary of ${tokensText(cap)} and the last ${plural(keep, "step")}`,
  traits: () => ({ keepsOpening: true }),
  step(_, view, { keep, cap }) {
    const leaving = historyBefore(view.prompt, view.step - keep + 1);
    return {
      state: null,
      edits: leaving.length > 0 ? [summarise(view, leaving, { ...WRITING, budgetTokens: cap })] : [],
      breakpoints: openingBreakpoint(view.prompt),
    };
  },
});
