import { z } from "zod";
import { formatCount } from "@/lib/engine/format";
import { sumOf } from "@/lib/engine/stats/basics";
import { charsOf } from "@/lib/engine/trace/content/block";
import { isRequest, type PromptBlock, revised, totalTokens } from "@/lib/engine/trace/prompt-block";
import {
  blocksFrom,
  historyBefore,
  historyTokens,
  idsOf,
  isDigest,
  oldestStepWithin,
  openingLength,
  withoutNewestRequests,
} from "./history";
import { count, flag, keptUserTokens, ownPruning, plural, share, specOnly, tokensText } from "./options";
import { type Decision, defineStrategy, type Edit, type StepView, type WriteRequest } from "./types";

export const DEFAULT_TRIGGER_TOKENS = 100_000;

const options = z.strictObject({
  trigger: count("Summarise above a prompt of", "tokens", 1).optional().meta({ placeholder: DEFAULT_TRIGGER_TOKENS }),
  cap: count("Summary size", "tokens", 1).default(2000),
  keep: count("Steps to keep", "steps").default(3),
  share: share("Or at this share of the window").optional(),
  reserve: specOnly(count("Or at the window less", "tokens", 1).optional()),
  history: specOnly(count("Or above a history of", "tokens", 1).optional()),
  steps: count("Or at a history of", "steps", 1).optional(),
  keepShare: share("Keep this share of the history").optional(),
  keepChars: specOnly(count("Or this much of it", "characters", 1).optional()),
  keepPrompt: specOnly(count("Or what fits a prompt of", "tokens", 1).optional()),
  keepUser: keptUserTokens,
  wholeTurns: specOnly(flag("Summarise only whole turns")),
  lag: specOnly(flag("Go by the last call's prompt")),
  uncached: specOnly(flag("The summary's request misses the cache")),
  excerpt: specOnly(count("It cuts each result to", "characters", 1).optional()),
  keepPrunes: ownPruning,
  passes: specOnly(count("Model calls for each summary", "calls", 1).default(1)),
  older: specOnly(flag("Gemini CLI's older model writes it")),
  attach: specOnly(count("Put back beside the summary", "tokens").optional()),
  own: specOnly(flag("Take both sizes from the trace's own compactions")),
});

type Options = z.output<typeof options>;

/** The oldest step that the last summary left. */
type State = number;

function isDue(oldestStep: number, { prompt, step, windowTokens }: StepView, options: Options): boolean {
  const { trigger, share, reserve, history, steps } = options;
  const tokens = options.lag ? prompt.tokensBefore(prompt.startOfStep(step)) : prompt.tokens;
  if ((trigger ?? share ?? reserve ?? history ?? steps) === undefined) return tokens > DEFAULT_TRIGGER_TOKENS;
  if (history !== undefined && historyTokens(prompt) > history) return true;
  if (steps !== undefined && step - oldestStep >= steps) return true;
  const isAbove = (limit: number | null | undefined) => !!limit && tokens > limit;
  return (
    isAbove(trigger) ||
    isAbove(share && windowTokens && share * windowTokens) ||
    isAbove(reserve && windowTokens && windowTokens - reserve)
  );
}

function keptTokens({ prompt }: StepView, { keepShare, keepChars, keepPrompt }: Options): number | null {
  const tokens = historyTokens(prompt);
  // The earlier summary is about to go, so it takes none of that room.
  if (keepPrompt) return keepPrompt - (prompt.tokens - tokens) + totalTokens(prompt.blocks.filter(isDigest));
  if (!keepChars) return keepShare ? keepShare * tokens : null;
  return (tokens * keepChars) / sumOf(prompt.blocks.slice(openingLength(prompt)), charsOf);
}

function oldestKept(view: StepView, options: Options): number {
  const { prompt, step } = view;
  const tokens = keptTokens(view, options);
  const oldest = tokens === null ? step - options.keep + 1 : oldestStepWithin(prompt, step, tokens);
  return options.wholeTurns ? (blocksFrom(prompt, oldest).find(isRequest)?.step ?? prompt.turnStep) : oldest;
}

/** Replaces some history, and any earlier summary, with a new summary. */
export function summarise(
  { prompt }: Pick<StepView, "prompt">,
  history: PromptBlock[],
  how: Omit<Extract<WriteRequest, { task: "summary" }>, "task" | "sources">,
): Edit {
  const sources = [...prompt.blocks.filter((block) => block.kind === "summary"), ...history];
  return { op: "write", request: { task: "summary", sources, ...how }, replaces: idsOf(sources) };
}

function sizesOf({ ownCompaction }: StepView, { own, cap, attach = 0 }: Options) {
  if (!own || !ownCompaction) return { budgetTokens: cap, attachedTokens: attach };
  const budgetTokens = ownCompaction.writtenTokens || cap;
  return { budgetTokens, attachedTokens: Math.max(0, ownCompaction.leftTokens - budgetTokens) };
}

function prefixCut({ prompt, ownCompaction }: StepView): Edit[] {
  const [prefix] = prompt.blocks;
  if (!ownCompaction || prefix?.kind !== "prefix" || prefix.tokens <= ownCompaction.prefixTokens) return [];
  return [{ op: "replace", block: revised(prefix, { tokens: ownCompaction.prefixTokens }) }];
}

function triggerText({ trigger = DEFAULT_TRIGGER_TOKENS, share, reserve, history, steps }: Options): string {
  if (share) return `${Math.round(share * 100)}% of the window`;
  if (reserve) return `the window less ${tokensText(reserve)}`;
  if (history) return `${tokensText(history)} of history`;
  return steps ? plural(steps, "step") : tokensText(trigger);
}

function keptText({ keep, keepShare, keepChars, keepPrompt }: Options): string | false {
  if (keepPrompt) return `what fits ${tokensText(keepPrompt)}`;
  if (keepChars) return `the last ${formatCount(keepChars)} characters`;
  return keepShare ? `${Math.round(keepShare * 100)}% of the history` : keep > 0 && `the last ${plural(keep, "step")}`;
}

export const summary = defineStrategy({
  name: "summary",
  label: "Summarise",
  explanation: "When the prompt grows past a threshold, a model replaces the older history with a summary.",
  options,
  detail(options) {
    const { cap } = options;
    const kept = keptText(options);
    return `At ${triggerText(options)}, into ${tokensText(cap)}${kept ? `, keeping ${kept}` : ""}`;
  },
  traits: ({ keepPrunes, own, older, keep }) => ({
    ...(keep > 1 && !own && { keepsOpening: true }),
    ...(older && { olderSummariser: true }),
    ...(keepPrunes && { keepsPrunes: true }),
    ...(own && { movesLimit: true }),
  }),
  step(state: State | null, view, options): Decision<State | null> {
    const { prompt, step } = view;
    if (step === 0 || !isDue(state ?? 0, view, options)) return { state, edits: [] };
    const { keepUser = 0, wholeTurns, uncached, excerpt, passes, own } = options;
    const { budgetTokens, attachedTokens } = sizesOf(view, options);
    const oldest = oldestKept(view, options);
    const history = withoutNewestRequests(historyBefore(prompt, oldest), keepUser);
    // A summary as long as what it replaces would be paid for at every step and free nothing. An agent that
    // summarises whole turns has no such check: within a long turn it writes its summary again at every step.
    if (wholeTurns ? oldest === 0 : totalTokens(history) <= budgetTokens + attachedTokens) return { state, edits: [] };
    const reads = uncached || excerpt ? "sources" : "prompt";
    const written = summarise(view, history, { budgetTokens, attachedTokens, reads, passes, excerptChars: excerpt });
    return { state: oldest, edits: own ? [written, ...prefixCut(view)] : [written] };
  },
});
