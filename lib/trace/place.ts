import type { Outline } from "./outline";

type Known = Pick<Outline, "member" | "marks" | "weight">;

/** `log` is the known log that it repeats or replaces, or one of the trace that it joins. */
export type Placement<Log> = { kind: "new" } | { kind: "duplicate" | "replaces" | "joins"; log: Log };

function holds(marks: string[], wanted: string[]): boolean {
  const held = new Set(marks);
  return wanted.every((mark) => held.has(mark));
}

/** Where a log belongs among the traces of its family, each given as its logs. None replaces a log that it lacks part of. */
export function place<Log extends Known>(traces: Log[][], incoming: Known): Placement<Log> {
  const isSameFile = ({ member }: Known) => member === incoming.member;
  for (const logs of traces) {
    const log = logs.find(isSameFile);
    if (log && holds(incoming.marks, log.marks) && holds(log.marks, incoming.marks)) {
      return { kind: incoming.weight > log.weight ? "replaces" : "duplicate", log };
    }
    const marks = logs.flatMap((known) => known.marks);
    if (logs[0] && holds(marks, incoming.marks)) return { kind: "duplicate", log: log ?? logs[0] };
  }
  const earlier = traces.flat().find((log) => isSameFile(log) && holds(incoming.marks, log.marks));
  if (earlier) return { kind: "replaces", log: earlier };
  const [relative] = traces.find((logs) => !logs.some(isSameFile)) ?? [];
  return relative ? { kind: "joins", log: relative } : { kind: "new" };
}
