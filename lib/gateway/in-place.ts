import { idsOf } from "@/lib/engine/strategies/history";
import { KEEP_REQUESTS } from "@/lib/engine/strategies/writing/prompts";
import type { Draft } from "@/lib/engine/trace/builder";
import { promptBlock } from "@/lib/engine/trace/prompt-block";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import { textTokens } from "@/lib/engine/trace/tokens";
import type { Applied, Place } from "./apply";

/** Below the id of any written block. */
const INSTRUCTION_ID = -(2 ** 30);

export const instructionFor = (budgetTokens: number) =>
  `Pause the work, call no tool, and summarise this conversation. You will go on from your summary and the newest steps, and see nothing else of it. Keep ${KEEP_REQUESTS}every identifier, number and result that you may need, and leave out what has since been undone. Write at most ${budgetTokens} tokens, and nothing but the text itself.`;

/** The prompt as the strategy has it so far, with an instruction at its end and a breakpoint before its newest step. */
export function instructed({ prompt, origins }: Place, step: number, text: string): Applied {
  const blocks = [...prompt.blocks, promptBlock({ id: INSTRUCTION_ID, kind: "user", text, tokens: 0, step })];
  return { blocks, origins, breakpoints: idsOf(prompt.blocks.slice(0, prompt.startOfStep(step)).slice(-1)) };
}

/** The request keeps the agent's limit on output, since thinking may need it, so the budget is enforced afterwards. */
function within(text: string, budgetTokens: number): string {
  return text.slice(0, Math.ceil((text.length * budgetTokens) / (textTokens(text) || 1))).toWellFormed();
}

export function summaryIn(reply: readonly Draft[], budgetTokens: number): string {
  // A model that calls a tool has gone on with its work, and its text is no summary.
  const said = reply.some(({ kind }) => kind === "tool-call") ? [] : reply.filter(({ kind }) => kind === "text");
  return within(maskSecrets(said.map(({ text }) => text).join("\n")).text, budgetTokens);
}
