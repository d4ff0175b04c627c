import { entryOf } from "@/lib/engine/lists";
import { invokedBy } from "@/lib/engine/trace/content/invoked";
import { type Entry, listingsOf, serverGroup, toolGroup } from "@/lib/engine/trace/listings";
import type { PromptBlock } from "@/lib/engine/trace/prompt-block";
import type { Trace } from "@/lib/engine/trace/types";
import type { Observed } from "../finding";
import { type Bill, billOf, profilesOf } from "../recorded-bill";

/** The parts of what every call starts with. */
export type Part = "unlogged" | "system" | "listed" | "context";

export interface Listed extends Omit<Entry, "share"> {
  /** What listing it cost, in cache reads and writes. */
  amount: number;
}

export interface Seen extends Bill {
  parts: Record<Part, number>;
  /** Some of its calls have no usage. */
  estimated: boolean;
  /** Its amounts are all dollars. */
  priced: boolean;
  listed: Listed[];
  /** By `useKey`. */
  used: string[];
}

/** The same for all that one use keeps: a server's tools and its instructions. */
export function useKey({ kind, name }: Pick<Entry, "kind" | "name">): string {
  return kind === "server" ? `tool ${serverGroup(name)}` : `${kind} ${name}`;
}

function usesIn({ threads }: Trace): Set<string> {
  const used = new Set<string>();
  for (const block of threads.flatMap(({ blocks }) => blocks)) {
    if (block.kind === "tool-call" && block.tool !== undefined)
      used.add(useKey({ kind: "tool", name: toolGroup(block.tool) }));
    for (const [kind, name] of invokedBy(block)) used.add(useKey({ kind, name }));
  }
  return used;
}

function partOf({ kind, lists, injected, step }: PromptBlock): Part | null {
  if (kind === "prefix") return "unlogged";
  if (kind === "tools" || lists) return "listed";
  if (kind === "system") return "system";
  return injected && step === 0 ? "context" : null;
}

export function observePrefix(observed: Observed): Seen {
  const parts = { unlogged: 0, system: 0, listed: 0, context: 0 };
  const listed = new Map<string, Listed>();
  for (const [index, { accounts }] of profilesOf(observed).entries()) {
    const thread = observed.prepared.threads[index];
    const listings = new Map(thread && listingsOf(thread).map(({ block, entries }) => [block.id, entries]));
    for (const { block, amount } of accounts) {
      const part = partOf(block);
      if (part) parts[part] += amount;
      for (const { share, ...entry } of listings.get(block.id) ?? []) {
        entryOf(listed, `${entry.kind} ${entry.name}`, () => ({ ...entry, amount: 0 })).amount += share * amount;
        // Codex lists its skills within its instructions.
        if (part) parts[part] -= share * amount;
        parts.listed += share * amount;
      }
    }
  }
  const used = usesIn(observed.trace);
  // A plugin's skill also answers to its short name, unless another skill has that name.
  for (const entry of listed.values()) {
    const short = useKey({ ...entry, name: entry.name.replace(/^[^:]*:/, "") });
    if (used.has(short) && !listed.has(short)) used.add(useKey(entry));
  }
  return {
    ...billOf(observed),
    parts,
    estimated: observed.baseline.tally.estimatedCalls > 0,
    priced: observed.prepared.threads.every(({ terms }) => terms.every(({ card }) => card)),
    listed: [...listed.values()],
    used: [...used],
  };
}
