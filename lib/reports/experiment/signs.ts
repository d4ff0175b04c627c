import type { PriceBook } from "@/lib/engine/billing/price-book";
import { sumOf } from "@/lib/engine/stats/basics";
import { recallsIn } from "@/lib/engine/strategies/recall/count";
import { isRecall } from "@/lib/engine/strategies/recall/tool";
import { identityOf } from "@/lib/engine/trace/content/block";
import { shows } from "@/lib/engine/trace/content/signs";
import type { Block, Thread, Trace } from "@/lib/engine/trace/types";
import { type Replayed, replayUnder } from "../arms/predict";

/** What a test needs of a conversation besides its trace's row. It holds none of its text. */
export type Signs = ReturnType<typeof signsOf>;
export type Replays = Record<string, Replayed>;

const isFailure = (block: Block) => block.kind === "tool-result" && shows(block, "failure");

const writtenBy = ({ blocks }: Thread, call?: Thread["calls"][number]) =>
  call?.wrote.flatMap((id) => blocks[id] ?? []) ?? [];

const isToolCall = ({ kind }: Block) => kind === "tool-call";

/** Those with the tool and the arguments of an earlier one. */
function repeatedCalls(thread: Thread): number {
  const asked = thread.calls
    .flatMap((call) => writtenBy(thread, call))
    .filter((block) => isToolCall(block) && !isRecall(block));
  return asked.length - new Set(asked.map((block) => `${block.tool} ${identityOf(block)}`)).size;
}

/** An edit can bring a result back as a new block, so each counts once for the call that it answers. */
const toolErrors = ({ blocks }: Thread) => new Set(blocks.filter(isFailure).map((one) => one.answers ?? one)).size;

/** Its last reply asked for a tool. An agent that never does acts through its text, and may be at any point. */
function isMidTurn(thread: Thread): boolean {
  if (!thread.blocks.some(isToolCall)) return thread.calls.length > 1;
  return writtenBy(thread, thread.calls.at(-1)).some(isToolCall);
}

/** `specs` are the strategies to replay it under. */
export function signsOf(trace: Trace, prices: PriceBook, specs: readonly string[], providerErrors: number) {
  const threads = trace.threads.filter(({ role }) => role !== "compactor");
  const { recalls, calls: recallSteps, extraUsd: recallUsd } = recallsIn(trace, prices);
  return {
    steps: sumOf(threads, ({ calls }) => calls.length),
    repeatedCalls: sumOf(threads, repeatedCalls),
    toolErrors: sumOf(threads, toolErrors),
    ...{ providerErrors, recalls, recallSteps, recallUsd },
    midTurn: threads.slice(0, 1).some(isMidTurn),
    replays: specs.length > 0 ? replayUnder(trace, specs, prices) : undefined,
  };
}
