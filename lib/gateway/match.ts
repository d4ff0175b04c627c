import type { Draft } from "@/lib/engine/trace/builder";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import { type History, isAction, type Piece, replyKeyOf } from "./history";
import type { CallStatus } from "./types";

const RECENT_HEADS = 96;
const OPENING_HEADS = 16;
const RECENT_REPLIES = 8;
// Shorter text can recur in another conversation by chance.
const DISTINCT_CHARS = 60;
const SUMMARY_CHARS = 200;
const EXCERPT_CHARS = 80;

/** What a request shows of the calls before it. */
export interface Signs {
  /** The hash of its whole history. */
  head: string;
  /** Hashes of starts of its history, the longest first, each with its length. */
  heads: Map<string, number>;
  /** Its latest replies, the newest first, each with the hash of the history before it. */
  replies: { key: string; head?: string; end: number; isDistinct: boolean }[];
}

/** An earlier call that a request may go on from. */
export interface Candidate {
  head: string;
  replyKey: string | null;
  status: CallStatus;
  /** It is the first, or the latest, of its context. */
  isFirst: boolean;
  isLatest: boolean;
}

/** The last action of each of the latest replies, the newest first. */
function repliesOf({ dialect, pieces, messages, context }: History): Signs["replies"] {
  const replies: Signs["replies"] = [];
  for (let end = pieces.length, laterStep = -1; end > 0 && replies.length < RECENT_REPLIES; end--) {
    const { draft, step, message } = pieces[end - 1] as Piece;
    const acts = draft.kind === "summary" || (isAction(draft) && dialect.isReply(messages[message] ?? {}));
    if (!acts || step === laterStep) continue;
    laterStep = step;
    replies.push({
      key: replyKeyOf(draft, context),
      head: pieces.findLast((piece) => piece.step < step)?.head,
      end,
      isDistinct: draft.kind !== "text" || draft.text.length >= DISTINCT_CHARS,
    });
  }
  return replies;
}

export function signsOf(history: History): Signs {
  const { pieces } = history;
  // The setup has no hash, and every piece after the first that has one does too.
  const first = pieces.findIndex(({ head }) => head !== "");
  const heads = new Map<string, number>();
  function add(from: number, to: number) {
    for (let length = to; length > from; length--) heads.set((pieces[length - 1] as Piece).head, length);
  }
  if (first >= 0) {
    add(Math.max(first, pieces.length - RECENT_HEADS), pieces.length);
    add(first, Math.min(first + OPENING_HEADS, pieces.length));
  }
  return { head: pieces.at(-1)?.head ?? "", heads, replies: repliesOf(history) };
}

/** The history and the reply of the call to which a request adds one step. If that is its context's latest, it is the best match. */
export function stepBefore({ head, heads, replies: [newest] }: Signs): { before: string; replyKey: string } | null {
  const shared = heads.get(newest?.head ?? "");
  return newest?.head && newest.head !== head && shared && newest.end > shared
    ? { before: newest.head, replyKey: newest.key }
    : null;
}

/**
 * The call that a request goes on from, or repeats, among candidates given newest first. Null starts a new context.
 * `isSure` is false where only the history's start tells. In a named conversation, a repeated opening is a retry.
 */
export function bestMatch<Call extends Candidate>({ head, heads, replies }: Signs, calls: Call[], isNamed: boolean) {
  const ranked = calls.flatMap((call) => {
    const isRetry = call.head === head && (call.status === "failed" || call.status === "interrupted");
    // Another run of the same task opens alike.
    if (call.head === head && call.isFirst && !(isRetry && call.isLatest) && !isNamed) return [];
    const shared = heads.get(call.head) ?? 0;
    const reply = replies.find(({ key, isDistinct }) => key === call.replyKey && (shared > 0 || isDistinct));
    const reach = Math.max(shared, reply?.end ?? 0);
    if (reach === 0) return [];
    const isNext = call.isLatest && (isRetry || (shared > 0 && reply === replies[0] && (reply?.end ?? 0) > shared));
    return { call, isNext, reach, isFree: call.isLatest && call.status !== "pending", isSure: isNext || !!reply };
  });
  const [best] = ranked.sort((a, b) => +b.isNext - +a.isNext || b.reach - a.reach || +b.isFree - +a.isFree);
  return best ?? null;
}

/** From late in a text that may be a summary, since agents keep a summary and drop the thinking before it. */
export function lateExcerpt(last: Draft | undefined): string | null {
  if (last?.kind !== "text" || last.text.length < SUMMARY_CHARS) return null;
  const masked = maskSecrets(last.text).text;
  return masked.slice(Math.floor(masked.length * 0.75) - EXCERPT_CHARS).slice(0, EXCERPT_CHARS);
}

/** Part of a reply that may be a summary, by which to know the request that opens with it. */
export function excerptOf({ pieces }: History, reply: readonly Draft[]): string | null {
  const excerpt = pieces.at(-1)?.step ? lateExcerpt(reply.findLast(isAction)) : null;
  return excerpt === null || pieces.some(({ draft }) => draft.text.includes(excerpt)) ? null : excerpt;
}

export function opensWith({ pieces }: History, excerpt: string): boolean {
  return pieces.some(({ draft, step }) => step === 0 && draft.text.includes(excerpt));
}
