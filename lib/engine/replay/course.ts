import type { Traits } from "@/lib/engine/strategies/types";
import { type ContextLimit, limitUnder } from "./limit";
import type { Terms } from "./meter";
import type { PreparedThread } from "./prepare";
import { termsUnder, termsWith } from "./scenario";
import type { ReplayOptions } from "./step";

/** What holds for a thread under every strategy with the same traits. */
export interface Course extends Record<"keepsRecorded" | "mayOverflow" | "restates" | "keepsState", boolean> {
  thread: PreparedThread;
  options: ReplayOptions;
  /** They come in many shapes, so those that every step reads are also fields of the course. */
  traits: Traits;
  limit: ContextLimit;
  /** For each call. */
  terms: Terms[];
  /** A stand-in's text is left empty. */
  sizeOnly: boolean;
}

export function courseOf(
  thread: PreparedThread,
  traits: Traits,
  options: ReplayOptions,
  sizeOnly = options.refetches === true,
): Course {
  const { scenario, prices } = options;
  const terms: Terms[] = [];
  for (const recorded of thread.terms)
    terms.push(termsWith(termsUnder(recorded, scenario, prices), traits, thread.role));
  const { keepsRecorded = false, mayOverflow = false, restates = false, keepsState = false } = traits;
  const limit = limitUnder(traits, thread, scenario.limitTokens);
  return { thread, options, traits, limit, terms, sizeOnly, keepsRecorded, mayOverflow, restates, keepsState };
}
