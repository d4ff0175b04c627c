import { OPENING_FENCE } from "@/lib/engine/importers/formats/mini-swe-agent";
import type { PromptBlock } from "@/lib/engine/trace/prompt-block";
import { fieldLines, type StateSchema } from "./state-schema";

const [OPEN, CLOSE] = ["<state_patch>", "</state_patch>"];

/** What the instruction takes with the coding agent's schema, in o200k tokens. */
export const PATCH_INSTRUCTION_TOKENS = 200;

/**
 * Asks the agent's model for a patch beside its action. An answer without an action goes to a person or a parser as it
 * stands, so it is to hold none.
 */
export function patchInstruction(schema: StateSchema, budgetTokens: number): string {
  return [
    "This state is your memory: what you do not put in it may be gone at the next step. Its fields:",
    ...fieldLines(schema),
    `When you call a tool or give a command, first write ${OPEN}{…}${CLOSE} in the text of the same reply, on one line and outside any code fence. It holds a JSON object with only the fields that change, and with identifiers, paths and numbers exactly as they stand. Objects merge, null deletes a key, and an array replaces the whole old array. Use {} for no change. Keep the state under ${budgetTokens} tokens. Write no patch in any other reply.`,
  ].join("\n");
}

/** Whether the reply that a state has to take in held an action. */
export function isAskedToPatch({ sources }: { sources: readonly PromptBlock[] }): boolean {
  return sources.some(({ kind }) => kind === "tool-call");
}

/** The last patch in what the model said, and its words without it. A tool's arguments or result may only quote one. */
export function splitPatch({ kind, text }: Pick<PromptBlock, "kind" | "text">): { patch: string; rest: string } | null {
  if (kind !== "text" && !(kind === "tool-call" && OPENING_FENCE.test(text))) return null;
  const end = text.lastIndexOf(CLOSE);
  const start = end < 0 ? -1 : text.lastIndexOf(OPEN, end);
  if (start < 0) return null;
  const rest = [text.slice(0, start).trimEnd(), text.slice(end + CLOSE.length).trimStart()].filter(Boolean);
  return { patch: text.slice(start + OPEN.length, end), rest: rest.join("\n") };
}
