import { flatMap } from "@/lib/engine/lists";
import { keyOf, type Outline, shapeOf } from "./outline";
import { TELEMETRY_MEMBER } from "./telemetry";

type Known = Pick<Outline, "member" | "marks" | "weight">;

/** `log` is the known log that it repeats or replaces, or one of the trace that it joins. */
export type Placement<Log> = { kind: "new" } | { kind: "duplicate" | "replaces" | "joins"; log: Log };

function holds(marks: string[], wanted: string[]): boolean {
  const held = new Set(marks);
  return wanted.every((mark) => held.has(mark));
}

/** A side question's file can hold all of the conversation so far, and still does not stand in for the main file. */
function repeats(logs: Known[], incoming: Known): boolean {
  const marks = flatMap(logs, (known) => known.marks);
  if (!holds(marks, incoming.marks)) return false;
  if (incoming.member !== "") return true;
  const main = logs.find(({ member }) => member === "");
  return main !== undefined && (!holds(incoming.marks, main.marks) || holds(incoming.marks, marks));
}

/** Where a log belongs among the traces of its family, each given as its logs. None replaces a log that it lacks part of. */
export function place<Log extends Known>(traces: Log[][], incoming: Known): Placement<Log> {
  if (traces.length === 0) return { kind: "new" };
  const keys = new Set<string | undefined>();
  for (const { marks } of [incoming, ...traces.flat()]) for (const mark of marks) keys.add(keyOf(mark));
  keys.delete(undefined);
  if (keys.size < 2) return placeAlike(traces, incoming);
  // Copies with and without text have only their calls, and the kinds and lengths of their blocks, in common.
  const shaped = ({ member, weight, marks }: Known) => ({ member, weight, marks: marks.map(shapeOf) });
  const known = traces.map((logs) => logs.map((log) => ({ ...shaped(log), log })));
  const placement = placeAlike(known, shaped(incoming));
  return placement.kind === "new" ? placement : { kind: placement.kind, log: placement.log.log };
}

function placeAlike<Log extends Known>(traces: Log[][], incoming: Known): Placement<Log> {
  const isSameFile = ({ member }: Known) => member === incoming.member;
  for (const logs of traces) {
    const log = logs.find(isSameFile);
    if (log && holds(incoming.marks, log.marks) && holds(log.marks, incoming.marks)) {
      return { kind: incoming.weight > log.weight ? "replaces" : "duplicate", log };
    }
    if (logs[0] && repeats(logs, incoming)) return { kind: "duplicate", log: log ?? logs[0] };
  }
  const earlier = traces.flat().find((log) => isSameFile(log) && holds(incoming.marks, log.marks));
  if (earlier) return { kind: "replaces", log: earlier };
  const isBatch = incoming.member.startsWith(TELEMETRY_MEMBER);
  const [relative] = traces.find((logs) => isBatch || !logs.some(isSameFile)) ?? [];
  return relative ? { kind: "joins", log: relative } : { kind: "new" };
}
