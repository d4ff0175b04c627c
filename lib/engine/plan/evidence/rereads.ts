import { formatCountOf } from "@/lib/engine/format";
import { Holdings } from "@/lib/engine/replay/fact-index";
import type { PreparedThread } from "@/lib/engine/replay/prepare";
import type { Need } from "@/lib/engine/replay/reach";
import { sourcesOf } from "@/lib/engine/replay/retention";
import { sumFields } from "@/lib/engine/stats/basics";
import { filesRead } from "@/lib/engine/trace/content/files-read";
import { Prompt } from "@/lib/engine/trace/prompt";
import type { PromptBlock } from "@/lib/engine/trace/prompt-block";
import { applyEvent, type SizedCall } from "@/lib/engine/trace/sized";

const SPAN_STEPS = 20;
/** With fewer, one unusual compaction decides the figure. */
const LEAST_COMPACTIONS = 5;

/** Recorded, in the threads that compacted, over spans of 20 steps. All of it adds up over traces. */
export interface Rereads {
  /** Those that a whole span follows. */
  compactions: number;
  /** Files read in those spans that had been read before. */
  filesAfter: number;
  otherSpans: number;
  filesElsewhere: number;
  /** Blocks that a replay of those compactions would have had the agent fetch again, where it did without them. */
  fetchesSpared: number;
}

export function sumRereads(parts: readonly Rereads[]): Rereads {
  return sumFields(parts, "compactions", "filesAfter", "otherSpans", "filesElsewhere", "fetchesSpared");
}

const compacts = ({ events }: SizedCall) => events.some(({ kind }) => kind === "compaction");

/** For each step, the blocks that a replay would fetch again because a compaction removed them. */
function fetchesSpared({ calls, facts }: PreparedThread): number[] {
  const holdings = new Holdings(facts);
  const removed = new Map<number, PromptBlock>();
  let isCompacting = false;
  // A replay gives a summary no credit for what it holds.
  const prompt = new Prompt([
    {
      entered: (block) => block.kind !== "summary" && holdings.entered(block),
      left(block) {
        if (block.kind === "summary") return;
        holdings.left(block);
        if (isCompacting) for (const fact of facts.heldBy(block)) removed.set(fact, block);
      },
    },
  ]);
  return calls.map((call, step) => {
    prompt.append(call.added);
    isCompacting = compacts(call);
    if (isCompacting) removed.clear();
    for (const event of call.events) applyEvent(prompt, event);
    const missed = (facts.used[step] ?? []).flatMap((fact): Need | [] => {
      const lastSeenIn = removed.get(fact);
      return lastSeenIn && !holdings.holds(fact) ? { fact, lastSeenIn } : [];
    });
    const sources = sourcesOf(missed, facts);
    for (const source of sources) for (const fact of facts.heldBy(source)) removed.delete(fact);
    return sources.length;
  });
}

function rereadsInThread(thread: PreparedThread): Rereads {
  const total = sumRereads([]);
  const { calls } = thread;
  const reads = calls.slice(1).map(({ added }) => added.filter(({ kind }) => kind === "tool-call").flatMap(filesRead));
  const spared = fetchesSpared(thread);
  const known = new Set<string>();
  for (let start = 0, end = 1; end <= reads.length; end++) {
    const next = calls[end] as SizedCall;
    if (end - start < SPAN_STEPS && !compacts(next)) continue;
    const files = new Set(reads.slice(start, end).flat());
    const again = [...files].filter((file) => known.has(file)).length;
    const first = calls[start] as SizedCall;
    // In the first span nothing has been read before, and a copied one counts in the trace that it came from.
    if (end - start === SPAN_STEPS && start > 0 && !first.copied) {
      total[compacts(first) ? "compactions" : "otherSpans"]++;
      total[compacts(first) ? "filesAfter" : "filesElsewhere"] += again;
      if (compacts(first)) for (const fetches of spared.slice(start, end)) total.fetchesSpared += fetches;
    }
    for (const file of files) known.add(file);
    start = end;
  }
  return total;
}

/** How much the agent read again after its own compactions, and elsewhere in the same threads. */
export function rereadsIn({ threads }: { threads: readonly PreparedThread[] }): Rereads {
  return sumRereads(threads.filter(({ calls }) => calls.some(compacts)).map(rereadsInThread));
}

/** Null where there is nothing to compare with, or no read is recognised. */
export function rereadEvidence(rereads: Rereads): string | null {
  const { compactions, filesAfter, otherSpans, filesElsewhere, fetchesSpared } = rereads;
  if (compactions === 0)
    return `These traces hold no compaction with ${SPAN_STEPS} steps after it, so they cannot show how much the agent would read again.`;
  if (otherSpans === 0 || filesAfter + filesElsewhere === 0) return null;
  const [after, elsewhere] = [filesAfter / compactions, filesElsewhere / otherSpans];
  const extra = Math.max(0, after - elsewhere);
  const assumed = extra + fetchesSpared / compactions;
  const caution = compactions < LEAST_COMPACTIONS ? " So few compactions say little." : "";
  return `After ${formatCountOf(compactions, "compaction")} in these traces, the agent read ${after.toFixed(1)} files again in the next ${SPAN_STEPS} steps, against ${elsewhere.toFixed(1)} elsewhere. The low end of the saving assumes about ${assumed.toFixed(1)} extra reads.${caution}`;
}
