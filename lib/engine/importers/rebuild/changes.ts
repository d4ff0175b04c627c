import { diffArrays } from "diff";
import { isSetup } from "@/lib/engine/trace/builder";
import type { ContextEvent } from "@/lib/engine/trace/types";
import { charsOf, type Entry, isFromModel, sharedStart } from "./entries";

export interface Hunk {
  remove: Entry[];
  insert: Entry[];
}

export type Change = Hunk & Pick<ContextEvent, "kind" | "automatic">;

// Aligning takes time by the square of the edits. Past this many, all that follows the first one counts as replaced.
const MAX_EDITS = 2_000;

/** The prompt as sent, in held entries wherever it repeats them; the hunks inside it; and the hunk at its end. */
export function align(held: readonly Entry[], sent: readonly Entry[]): { next: Entry[]; hunks: Hunk[]; end: Hunk } {
  const matches = matchesOf(held, sent);
  const same = new Map<Entry | undefined, Entry>();
  const hunks: Hunk[] = [];
  let insert: Entry[] = [];
  let from = 0;
  const next = sent.map((entry, index) => {
    entry.call = same.get(entry.call) ?? entry.call;
    const at = matches.get(index) ?? -1;
    const match = held[at];
    // An insertion needs a block whose place it can take, so the one after it is replaced too.
    if (!match || match.call !== entry.call || (insert.length > 0 && at === from)) {
      insert.push(entry);
      return entry;
    }
    if (at > from) hunks.push({ remove: held.slice(from, at), insert });
    insert = [];
    from = at + 1;
    same.set(entry, match);
    return match;
  });
  return { next, hunks, end: { remove: held.slice(from), insert } };
}

/** The position in `held` of each position in `sent` that repeats one. */
function matchesOf(held: readonly Entry[], sent: readonly Entry[]): Map<number, number> {
  const start = sharedStart(held, sent);
  const matches = new Map(Array.from({ length: start }, (_, index) => [index, index]));
  if (start === held.length) return matches;
  const keys = (entries: readonly Entry[]) => entries.slice(start).map(({ key }) => key);
  let [heldAt, sentAt] = [start, start];
  for (const { added, removed, count } of diffArrays(keys(held), keys(sent), { maxEditLength: MAX_EDITS }) ?? []) {
    if (!added && !removed)
      for (let offset = 0; offset < count; offset++) matches.set(sentAt + offset, heldAt + offset);
    if (!added) heldAt += count;
    if (!removed) sentAt += count;
  }
  return matches;
}

/** Names a change with later conversation after it. No user makes the agent's past work shorter, so that is automatic. */
export function nameChange(hunk: Hunk): Change {
  const { remove, insert } = hunk;
  const isWork = (entry: Entry) => isFromModel(entry) || entry.call !== undefined || entry.block.kind === "image";
  // A placeholder can be longer than the short result that it hides.
  const masks = remove.every((entry) => entry.call) && insert.every((entry) => entry.call);
  const shortens = remove.some(isWork) && (charsOf(insert) < charsOf(remove) || remove.length > insert.length);
  if (insert.some(isSetup) || !(masks || shortens)) return { ...hunk, kind: "rewrite", automatic: false };
  const summarises = remove.some(isFromModel) && remove.length > insert.length && insert.some(isProse);
  return summarises ? compaction(hunk) : { ...hunk, kind: "prune", automatic: true };
}

const isProse = ({ block }: Entry) => block.kind === "user" || block.kind === "text" || block.kind === "summary";

/** The longest prose that a compaction puts in is its summary, whatever role carries it. */
export function compaction(hunk: Hunk): Change {
  const prose = hunk.insert.filter(isProse).sort((a, b) => b.block.text.length - a.block.text.length);
  const summary = prose.find(({ block }) => block.kind === "summary") ?? prose[0];
  if (summary) summary.drafts = [{ kind: "summary", text: summary.block.text }];
  return { ...hunk, kind: "compaction", automatic: true };
}

/** A known compaction, which takes in all that the agent put back with its summary. New results and requests follow it. */
export function compacted(hunks: Hunk[], end: Hunk, summary: Entry): Change[] {
  const summaryAt = end.insert.indexOf(summary);
  const restored = end.insert.filter((entry, at) => at <= summaryAt || entry.block.injected);
  const changed = end.remove.length > 0 ? [...hunks, { ...end, insert: [] }] : hunks;
  summary.drafts = [{ kind: "summary", text: summary.block.text }];
  return changed.map(({ remove, insert }, at) => ({
    ...{ kind: "compaction", automatic: true, remove },
    insert: at === changed.length - 1 ? [...insert, ...restored] : insert,
  }));
}
