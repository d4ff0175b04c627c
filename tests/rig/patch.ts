import { Text } from "@/bench/logs/text";
import { Dice } from "@/lib/engine/lab/samples/dice";
import { count } from "./provider/tokens";
import type { Prompt, Reply } from "./provider/types";

const ASKED = /Current state:\n(.*)\n[\s\S]*write <state_patch>.*Keep the state under (\d+) tokens/;
const NOTE_TOKENS = 130;
/** A model cannot count its provider's tokens, so it stays clear of the limit. */
const FULL = 0.95;

/** Writes patches: each a new note, in place of old ones once there is no room. */
export function noting(seed: number) {
  const text = new Text(new Dice(seed));
  let notes = 0;
  return (state: string, budgetTokens: number): string => {
    let note = "";
    while (count(note) < NOTE_TOKENS) note += text.prose(1).slice(0, 40);
    const held = Object.entries(JSON.parse(state).files);
    const files: Record<string, string | null> = { [`note-${seed}${++notes}`]: note };
    while (count(JSON.stringify(held) + note) > FULL * budgetTokens && held[0]) files[held.shift()?.[0] ?? ""] = null;
    return JSON.stringify({ files });
  };
}

/** Adds a patch to a reply that acts, where the prompt asks for one. */
export function patching() {
  const patch = noting(2);
  return <Said extends Pick<Reply, "text" | "calls">>(reply: Said, { blocks }: Prompt): Said => {
    const [, state, budget] = blocks.map((block) => ASKED.exec(block.text)).find(Boolean) ?? [];
    if (!state || !reply.calls?.length) return reply;
    return { ...reply, text: `${reply.text ?? ""}\n<state_patch>${patch(state, Number(budget))}</state_patch>`.trim() };
  };
}
