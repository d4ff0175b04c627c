import { formatCount } from "@/lib/engine/format";
import { ratio, sumOf } from "@/lib/engine/stats/basics";
import { isAmong } from "@/lib/engine/strategies/truncate";
import { charsOf } from "@/lib/engine/trace/content/block";
import { cutOf } from "@/lib/engine/trace/content/cuts";
import { filesRead } from "@/lib/engine/trace/content/files-read";
import { shows } from "@/lib/engine/trace/content/signs";
import { revised } from "@/lib/engine/trace/prompt-block";
import type { Cut, Thread } from "@/lib/engine/trace/types";
import { agentThreads, type Change, type Kind, ownCalls, ownLever } from "../kind";
import type { SettingOf } from "../setting";

type Of = SettingOf<"output-limit">;

/** A limit counts bytes or whole lines, and leaves out the header, the note and any escapes. */
const SLACK = { share: 0.08, chars: 400 };
const PREVIEW_CHARS = 2000;
/** It cuts nothing, and lets the agent compact when the longer prompt reaches its point. */
const UNCUT = "truncate:tokens=100000000,keepPrunes=true";

interface Result {
  id: number;
  chars: number;
  /** Claude Code has a limit of its own for a command that failed. */
  failed: boolean;
  isOver: boolean;
  /** Only where this limit explains it. */
  cut?: Cut;
}

interface Seen {
  /** The longest results that were sent, of those that succeeded and those that failed. */
  longest: number;
  longestFailed: number;
  /** The results beyond the limit that were sent. */
  over: { count: number; chars: number };
  /** The least limit that would have cut none of those that this one did. Null if it cut none. */
  leastCut: number | null;
}

type Old = Pick<Seen, "longest" | "longestFailed"> & { usualChars: number };

const most = (values: number[]) => values.reduce((a, b) => Math.max(a, b), 0);

function resultsIn(thread: Thread, { agent, setting }: Change<Of>): Result[] {
  const { only, margin = 0, exact, errors } = ownLever(agent, "truncate")?.options ?? {};
  const tools = setting.tools ?? only;
  return [...new Set(ownCalls([thread]).flatMap(({ added }) => added))].flatMap((id) => {
    const block = thread.blocks[id];
    if (block?.kind !== "tool-result" || (tools && !isAmong(String(tools), block.tool))) return [];
    const allowed = setting.chars * (exact && isAmong(String(exact), block.tool) ? 1 : 1 + Number(margin));
    const [chars, cut] = [charsOf(block), cutOf(block, thread.blocks)];
    const isOver = chars > allowed * (1 + SLACK.share) + SLACK.chars;
    const isAtLimit = (cut?.replaced ? (cut.fullChars ?? 0) : chars) >= setting.chars * (1 - SLACK.share);
    const failed = errors !== undefined && shows(block, "exit-code");
    return { id, chars, failed, isOver, cut: isAtLimit && !isOver ? cut : undefined };
  });
}

/** What the old limit would have sent of a result. */
function charsUnder({ chars, cut, failed }: Result, old: Old): number {
  const longest = failed ? old.longestFailed : old.longest;
  const full = cut?.fullChars ?? old.usualChars;
  return Math.max(chars, cut?.replaced && full > longest * (1 + SLACK.share) ? 0 : Math.min(full, longest));
}

/** The calls that opened a cut result's saved file, or went back to its files in the next step. */
function repeatsAfter({ id, cut }: Result, { blocks, calls }: Thread): number[] {
  const call = blocks[blocks[id]?.answers ?? -1];
  const files = new Set(call && filesRead(call));
  const readsAgain = (next: number) =>
    blocks[next]?.kind === "tool-call" && filesRead(blocks[next]).some((file) => files.has(file));
  const wrote = calls.find(({ added }) => added.includes(id))?.wrote ?? [];
  return [...(cut?.openedBy ?? []), ...wrote.filter(readsAgain)];
}

export const outputLimit: Kind<Of, Seen, Old> = {
  editsPrompts: true,
  read(trace, change) {
    const results = agentThreads(trace).flatMap((thread) => resultsIn(thread, change));
    const longest = (failed: boolean) => most(results.map((result) => (result.failed === failed ? result.chars : 0)));
    const over = results.filter(({ chars }) => chars > change.setting.chars);
    const cuts = results.flatMap(({ cut, chars, failed }) =>
      cut && !failed ? (cut.replaced ? (cut.fullChars ?? 0) : chars) : [],
    );
    return {
      sign: results.some(({ isOver }) => isOver) ? "old" : cuts.length > 0 ? "new" : null,
      seen: {
        ...{ longest: longest(false), longestFailed: longest(true) },
        over: { count: over.length, chars: sumOf(over, ({ chars }) => chars) },
        leastCut: cuts.length > 0 ? cuts.reduce((a, b) => Math.min(a, b)) : null,
      },
    };
  },
  oldOf: (earlier) => ({
    longest: most(earlier.map(({ longest }) => longest)),
    longestFailed: most(earlier.map(({ longestFailed }) => longestFailed)),
    usualChars:
      ratio(
        sumOf(earlier, ({ over }) => over.chars),
        sumOf(earlier, ({ over }) => over.count),
      ) ?? 0,
  }),
  rulesOut: ({ leastCut }, { longest }) => leastCut !== null && leastCut * (1 + SLACK.share) < longest,
  describe: ({ longest, longestFailed }) =>
    `Results of up to ${formatCount(Math.max(longest, longestFailed))} characters`,
  undo: (old, change) => [
    {
      thread(thread, source) {
        const cut = resultsIn(source, change).filter((result) => result.cut && charsUnder(result, old) > result.chars);
        if (cut.length === 0) return null;
        const growth = new Map(cut.map((result) => [result.id, charsUnder(result, old) / result.chars]));
        // A preview is a sample of its text. A bare note tells nothing of how dense that was.
        const sent = thread.calls.flatMap(({ added }) => added.filter(({ kind }) => kind === "tool-result"));
        const replaced = new Set(cut.flatMap(({ id, cut }) => (cut?.replaced ? id : [])));
        const whole = sent.filter(({ id, tool }) => !replaced.has(id) && tool === source.blocks[cut[0]?.id ?? 0]?.tool);
        const density = ratio(
          sumOf(whole, ({ tokens }) => tokens),
          sumOf(whole, charsOf),
        );
        const calls = thread.calls.map((call) => ({
          ...call,
          added: call.added.map((block) => {
            const tokens =
              replaced.has(block.id) && charsOf(block) < PREVIEW_CHARS && density
                ? density * charsOf(block)
                : block.tokens;
            const factor = growth.get(block.id);
            return factor ? revised(block, { tokens: Math.max(block.tokens, Math.round(tokens * factor)) }) : block;
          }),
        }));
        const repeats = new Set(cut.flatMap((result) => repeatsAfter(result, source)));
        return { thread: { ...thread, calls }, spec: UNCUT, repeats };
      },
    },
  ],
};
