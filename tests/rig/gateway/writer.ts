import { Text } from "@/bench/logs/text";
import { Dice } from "@/lib/engine/lab/samples/dice";
import { latest } from "../agents/driver";
import { noting } from "../patch";
import type { ProviderOptions } from "../provider/server";
import { count } from "../provider/tokens";
import type { Prompt } from "../provider/types";

const SUMMARY_BUDGET = /Write at most (\d+) tokens, and nothing but the text itself/;
const STATE_BUDGET = /You keep the JSON state.*Keep the state under (\d+) tokens/s;
const STATE = /The state so far:\n(.*)/;

/** New prose of nearly this many tokens. */
function prose(text: Text, tokens: number): string {
  let written = "";
  for (let more = text.prose(1); count(written + more) <= tokens; more = ` ${text.prose(1)}`) written += more;
  return written;
}

/** Plays the gateway's writer, which uses all the room that it is given, as a replay assumes. */
export function withWriter(script: ProviderOptions["reply"]): ProviderOptions["reply"] {
  const text = new Text(new Dice(1));
  const patch = noting(1);
  const asked = (prompt: Prompt, pattern: RegExp) => Number(pattern.exec(latest(prompt))?.[1]);
  return (prompt, request) => {
    const summary = asked(prompt, SUMMARY_BUDGET);
    if (summary) return { purpose: "writer", text: prose(text, summary) };
    const all = prompt.toolNames.length === 0 ? prompt.blocks.map(({ text }) => text).join("\n") : "";
    const budget = Number(STATE_BUDGET.exec(all)?.[1]);
    if (!budget) return script(prompt, request);
    // A patch that was refused is written again, shorter.
    const room = asked(prompt, STATE_BUDGET) || budget / 2;
    return { purpose: "writer", text: patch(STATE.exec(all)?.[1] ?? "", room) };
  };
}
