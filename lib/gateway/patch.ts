import { OPENING_FENCE } from "@/lib/engine/importers/formats/mini-swe-agent";
import type { Strategy } from "@/lib/engine/strategies/spec";
import { patchInstruction, splitPatch } from "@/lib/engine/strategies/writing/own-patch";
import type { StateSchema } from "@/lib/engine/strategies/writing/state-schema";
import { type PromptBlock, revised } from "@/lib/engine/trace/prompt-block";
import type { Applied } from "./apply";
import type { History } from "./history";

/** How Claude Code and Codex ask for a summary, in a request that is otherwise like a step's. */
const COMPACTING = /Do NOT call any tools|CONTEXT CHECKPOINT COMPACTION/;

/** Whether the reply may hold an action. That of a side call or a compaction holds none. */
function mayAct({ pieces }: History): boolean {
  const newest = pieces.at(-1)?.step;
  if (pieces.some(({ step, draft }) => step === newest && draft.kind === "user" && COMPACTING.test(draft.text)))
    return false;
  return pieces.some(
    ({ draft: { kind, text } }) => kind === "tools" || (kind === "system" && OPENING_FENCE.test(text)),
  );
}

/** A strategy's prompt with the request for a patch after its state, and without the patches that the state holds. */
export function askingForPatch(history: History, applied: Applied, { stages }: Strategy, schema: StateSchema): Applied {
  const cap = stages.find(({ traits }) => traits.keepsState)?.options.cap;
  if (typeof cap !== "number") return applied;
  const state = mayAct(history) && applied.blocks.findLast(({ kind }) => kind === "state");
  const acted = new Set(applied.blocks.flatMap(({ kind, step }) => (kind === "tool-call" ? step : [])));
  const blocks = applied.blocks.flatMap((block): PromptBlock | [] => {
    if (block === state) return revised(block, { text: `${block.text}\n\n${patchInstruction(schema, cap)}` });
    const rest = splitPatch(block)?.rest;
    if (rest) return revised(block, { text: rest, form: "pruned" });
    // Providers refuse an empty text, and a reply with nothing in it.
    return rest === "" && acted.has(block.step) ? [] : block;
  });
  return { ...applied, blocks };
}
