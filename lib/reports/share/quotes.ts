import { renameTraces } from "../rename-traces";
import type { Snapshot } from "./snapshot";

const UNTITLED = "A trace";
/** Names that a report gave, and that quote nothing. */
const OWN_NAME = /^(A (deleted )?trace|Trace \d+|Conversation [\w-]{8})$/;

/** Visits each title and fact that a snapshot takes from a trace, and leaves out those that do not stay. */
function filtered(snapshot: Snapshot, stays: (quote: string) => boolean): Snapshot {
  const isKept = (name: string) => OWN_NAME.test(name) || stays(name);
  const named = (name: string) => (isKept(name) ? name : UNTITLED);
  if (snapshot.kind === "review") {
    const names = Object.entries(snapshot.names).filter(([label, name]) => !label.startsWith("Trace ") || isKept(name));
    return { ...snapshot, names: Object.fromEntries(names) };
  }
  if (snapshot.kind !== "comparison") return snapshot;
  const { plan, worst } = snapshot;
  const worstTraces = worst.worstTraces.map((row) => ({ ...row, title: named(row.title) }));
  const worstSteps = worst.worstSteps.map((row) => ({
    ...row,
    title: named(row.title),
    lostFacts: row.lostFacts?.filter(stays),
  }));
  return {
    ...snapshot,
    plan: plan && renameTraces(plan, ({ id, name }) => ({ id, name: named(name) })),
    worst: { ...worst, worstTraces, worstSteps },
  };
}

export function quotesIn(snapshot: Snapshot): string[] {
  const quotes = new Set<string>();
  filtered(snapshot, (quote) => quotes.add(quote).has(quote));
  return [...quotes];
}

export const withoutQuotes = (snapshot: Snapshot, gone: string[]) =>
  filtered(snapshot, (quote) => !gone.includes(quote));
