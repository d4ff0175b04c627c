import { type Draft, isSetup } from "@/lib/engine/trace/builder";
import { isAction } from "./history";
import { lateExcerpt } from "./match";

/** An answered call, with the blocks that it was sent. */
export interface Exchange {
  /** Its context, as the gateway told it when the request came. */
  thread: number;
  prompt: Draft[];
  reply: Draft[];
}

/** An agent's own compaction, by the positions of its calls. */
export interface Compaction {
  /** The last call before it in the context that was compacted. */
  before: number;
  /** Gemini CLI has a second call check the first one's summary. */
  writers: number[];
  /** The first call that was sent the summary, and the block that holds it. */
  after: number;
  summary: Draft;
}

/** Sub-agents that work side by side may put so many calls between a summary and its use. */
const REACH = 32;

const historyOf = ({ prompt }: Exchange) => prompt.filter((block) => !isSetup({ block }) && block.kind !== "reasoning");

/** Tells the block that passes a reply on as a summary. Null if the reply is none. */
function quoting({ reply }: Exchange): ((block: Draft) => boolean) | null {
  const sealed = reply.find(({ kind }) => kind === "summary");
  if (sealed) return ({ kind, text }) => kind === "summary" && text === sealed.text;
  const excerpt = lateExcerpt(reply.findLast(isAction));
  return excerpt === null ? null : ({ kind, text }) => (kind === "user" || kind === "text") && text.includes(excerpt);
}

function openingOf({ prompt }: Exchange): Draft[] {
  const work = prompt.findIndex(({ kind }) => kind === "tool-call");
  return work < 0 ? prompt : prompt.slice(0, work);
}

function goesOn(earlier: Exchange, later: Exchange): boolean {
  const history = historyOf(later);
  return historyOf(earlier).every(({ text }, at) => history[at]?.text === text);
}

const hasTools = ({ prompt }: Exchange) => prompt.some(({ kind }) => kind === "tools");

function isNextPass(first?: Exchange, second?: Exchange): boolean {
  const quotes = first && !hasTools(first) && quoting(first);
  return Boolean(quotes && second && !hasTools(second) && second.prompt.some(quotes));
}

function compactionBy(calls: readonly Exchange[], writer: number): Compaction | null {
  const call = calls[writer];
  const quotes = call && quoting(call);
  if (!quotes || (call.reply.every(({ kind }) => kind !== "summary") && call.prompt.some(quotes))) return null;
  const after = calls.findIndex((later, at) => at > writer && at <= writer + REACH && openingOf(later).some(quotes));
  const next = calls[after];
  const summary = next && openingOf(next).findLast(quotes);
  if (!summary || goesOn(call, next)) return null;
  // Without tools, an agent's own steps would look like passes.
  const first = hasTools(next) && isNextPass(calls[writer - 1], call) ? writer - 1 : writer;
  const last = hasTools(next) && isNextPass(call, calls[writer + 1]) ? writer + 1 : writer;
  const lastIn = (thread: number) => calls.findLastIndex((other, at) => at < first && other.thread === thread);
  // An agent that sends a transcript starts a new context for it, and leaves the old one for good.
  const isLeft = (other: Exchange, at: number) =>
    at < first &&
    other.reply.some(isAction) &&
    other.prompt.some(isAction) &&
    calls.findLastIndex(({ thread }) => thread === other.thread) === at;
  const before = [lastIn(call.thread), lastIn(next.thread), calls.findLastIndex(isLeft)].find((at) => at >= 0);
  return before === undefined ? null : { before, writers: [...new Set([first, writer, last])], after, summary };
}

/** No request says that it is for a summary. It shows later, when a history starts again from its reply. */
export function findCompactions(calls: readonly Exchange[]): Compaction[] {
  return calls.flatMap((_, writer) => compactionBy(calls, writer) ?? []);
}
