import type { Outline } from "./outline";

/** For each trace, given as its logs: the keys of the calls that a more senior trace is billed for. */
export function findCopies<Id>(traces: Map<Id, Pick<Outline, "callKeys" | "seniority">[]>): Map<Id, string[]> {
  const ranked = [...traces]
    .map(([id, logs]) => ({ id, logs, seniority: logs.map((log) => log.seniority).sort()[0] ?? "" }))
    .sort((a, b) => (a.seniority < b.seniority ? -1 : 1));
  const billed = new Set<string>();
  const copies = new Map<Id, string[]>();
  for (const { id, logs } of ranked) {
    const keys = [...new Set(logs.flatMap((log) => log.callKeys))];
    copies.set(id, keys.filter((key) => billed.has(key)).sort());
    for (const key of keys) billed.add(key);
  }
  return copies;
}
