import { z } from "zod";
import { charsOf } from "@/lib/engine/trace/content/block";
import { type PromptBlock, revised } from "@/lib/engine/trace/prompt-block";
import { count, flag, plural, recall, specOnly, tokensText } from "./options";
import { maskedForRecall, RECALL_TOKENS } from "./recall/tool";
import { type Decision, defineStrategy, type StepView } from "./types";

const PLACEHOLDER = { text: "[Old tool result removed]", tokens: 8, form: "masked" } as const;

const options = z.strictObject({
  keep: count("Results to keep", "results").default(10),
  every: count("Mask every", "steps", 1).default(1),
  breakpoint: z.boolean().default(false).meta({ title: "Cache breakpoint at the masked edge" }),
  trigger: count("Only above a prompt of", "tokens", 1).optional(),
  idle: count("Also after a pause of", "seconds", 1).optional(),
  min: count("Only if it frees", "tokens").optional(),
  keepTokens: count("Also keep the newest", "tokens").optional(),
  rough: specOnly(flag("Count four characters as a token")),
  keepTurns: specOnly(count("Also keep the last", "user turns", 1).optional()),
  spare: z.coerce.string().optional().meta({ title: "Tools to spare", unit: "Read/Task" }),
  recall,
});

type Options = z.output<typeof options>;

type State = {
  /** The newest masked block. Everything before it has been dealt with. */
  edge: { id: number; step: number } | null;
  /** The steps at which the latest turns began. */
  turns: number[];
};

function isResult(block: PromptBlock): boolean {
  return block.kind === "tool-result" || (block.kind === "image" && block.answers !== undefined);
}

/** Only text can be recalled. */
const isRecalled = ({ kind }: PromptBlock, recall?: boolean) => recall && kind === "tool-result";

const placeholderTokens = (block: PromptBlock, recall?: boolean) =>
  isRecalled(block, recall) ? RECALL_TOKENS.masked : PLACEHOLDER.tokens;

const sizeOf = (block: PromptBlock, rough?: boolean) => (rough ? charsOf(block) / 4 : block.tokens);

/** The results since the edge that are old enough to mask, oldest first. The agent has yet to read the newest step's. */
function maskable(
  { prompt, step }: StepView,
  { edge, turns }: State,
  { keep, keepTokens = 0, keepTurns, spare, rough, recall }: Options,
) {
  const spared = spare?.split("/");
  const end = keepTurns === undefined ? prompt.length : prompt.startOfStep(turns.at(-keepTurns) ?? 0);
  const found: PromptBlock[] = [];
  let newer = 0;
  let newerTokens = 0;
  for (let position = end - 1; position >= 0; position--) {
    const block = prompt.blocks[position];
    if (!block || block.id === edge?.id || block.step < (edge?.step ?? 0)) break;
    if (!isResult(block) || spared?.includes(block.tool ?? "")) continue;
    newerTokens += sizeOf(block, rough);
    const isRecent = block.step === step || newer < keep || newerTokens <= keepTokens;
    if (!isRecent && block.tokens > placeholderTokens(block, recall)) found.push(block);
    if (block.kind === "tool-result") newer++;
  }
  return found.reverse();
}

function isDue({ prompt, step, idleSeconds }: StepView, { every, trigger = 0, idle }: Options): boolean {
  if (idle !== undefined && idleSeconds !== null && idleSeconds >= idle) return true;
  return step % every === 0 && prompt.tokens > trigger;
}

export const mask = defineStrategy({
  name: "mask",
  label: "Mask old results",
  explanation: "Replaces old tool results with a short placeholder. Calls, replies and requests stay.",
  options,
  detail: ({ keep, every, breakpoint, trigger, idle, min, keepTokens, keepTurns, spare, recall }) =>
    [
      keepTokens ? `Keeps ${tokensText(keepTokens)} of results` : `Keeps ${keep} result${keep === 1 ? "" : "s"}`,
      keepTurns && `the last ${plural(keepTurns, "turn")}`,
      trigger ? `above ${tokensText(trigger)}` : `every ${plural(every, "step")}`,
      idle && "and after a pause",
      min && `if that frees ${tokensText(min)}`,
      spare && `spares ${spare}`,
      breakpoint && "cache breakpoint at the edge",
      recall === false && "no recall",
    ]
      .filter(Boolean)
      .join(", "),
  traits: ({ recall }) => (recall ? { recalls: true } : {}),
  step(previous: State | null, view, options): Decision<State> {
    let state = previous ?? { edge: null, turns: [0] };
    const { edge, turns } = state;
    const { turnStep } = view.prompt;
    if (turns.at(-1) !== turnStep) state = { edge, turns: [...turns, turnStep].slice(-(options.keepTurns ?? 1)) };
    const breakpoints = options.breakpoint && edge ? [edge.id] : [];
    if (!isDue(view, options)) return { state, edits: [], breakpoints };
    const found = maskable(view, state, options);
    const newest = found.at(-1);
    let freed = 0;
    for (const block of found) freed += sizeOf(block, options.rough) - placeholderTokens(block, options.recall);
    if (!newest || freed < (options.min ?? 0)) return { state, edits: [], breakpoints };
    return {
      state: { edge: { id: newest.id, step: newest.step }, turns: state.turns },
      edits: found.map((block) => ({
        op: "replace",
        block: isRecalled(block, options.recall) ? maskedForRecall(block) : revised(block, PLACEHOLDER),
      })),
      // The old edge is marked once more, because after a batch the new one is too far on to look back to it.
      breakpoints: options.breakpoint ? [...breakpoints, newest.id] : [],
    };
  },
});
