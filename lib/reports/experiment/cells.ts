import { groupBy } from "@/lib/engine/lists";
import { sumOf } from "@/lib/engine/stats/basics";
import { addMoments, hasBothSides, type Moments, momentsOf, type Stratum } from "@/lib/engine/stats/sequence";
import type { SIGNS } from "../schemas/test-result";

/** Conversations that are alike in all of the first six, added up, so that a test's size does not matter. */
export interface Cell extends Record<(typeof SIGNS)[number] | "recalls" | "recallSteps", number> {
  arm: number;
  period: "test" | "everyone";
  phase: number;
  /** Its variant was drawn by lot, and not named by the agent. */
  drawn: boolean;
  taskId: string | null;
  state: "finished" | "running" | "cutShort";
  cost: Moments;
  tokens: Moments;
  outcome: Moments;
  /** Outcomes that say nothing of the strategy, since the conversation was cut short or lacked its summaries. */
  doubtful: number;
  unpriced: number;
  fellBack: number;
  /** Those whose signs were counted. */
  signed: number;
  recallUsd: number;
  /** Those whose recalls had no price when they were recorded. */
  unpricedRecalls: number;
}

/** The baseline's cells and a variant's. */
export type Sides = Record<keyof Stratum, Cell[]>;

export const countOf = (cells: readonly Cell[]) => sumOf(cells, ({ cost }) => cost.count);
export const isFinished = ({ state }: Cell) => state === "finished";

export const within = ({ before, after }: Sides, keep: (cell: Cell) => boolean): Sides => ({
  before: before.filter(keep),
  after: after.filter(keep),
});

/** Only conversations that were dealt at the same odds, at the same time, are compared with each other. */
const dealOf = ({ phase, drawn }: Cell) => `${phase} ${drawn}`;

function split({ before, after }: Sides, keyOf: (cell: Cell) => string | null): Sides[] {
  const others = groupBy(after, keyOf);
  return [...groupBy(before, keyOf)].flatMap(([key, cells]) =>
    key !== null && others.has(key) ? { before: cells, after: others.get(key) ?? [] } : [],
  );
}

const tasksOf = (cells: Cell[]) => groupBy(cells, ({ taskId }) => taskId);
const unitsIn = (cells: Cell[]) => sumOf([...tasksOf(cells)], ([task, own]) => (task === null ? countOf(own) : 1));

/** What can be compared: each deal, or each of its tasks where both sides ran at least half of the smaller one's. */
export function groupsOf(sides: Sides): (Sides & { paired: boolean })[] {
  return split(sides, dealOf).flatMap((deal) => {
    const tasks = split(deal, ({ taskId }) => taskId);
    const paired = 2 * tasks.length >= Math.min(unitsIn(deal.before), unitsIn(deal.after));
    return (paired ? tasks : [deal]).map((group) => ({ ...group, paired }));
  });
}

/** Null leaves a cell out. */
type Pick = (cell: Cell, side: keyof Stratum) => Moments | null;

/** The attempts at one task are averaged first, so that repeating a task adds no weight to it. */
export function strataOf(groups: readonly Sides[], pick: Pick): Stratum[] {
  const sideOf = (group: Sides, side: keyof Stratum) =>
    addMoments(
      [...tasksOf(group[side])].map(([task, cells]) => {
        const all = addMoments(cells.flatMap((cell) => pick(cell, side) ?? []));
        return task === null || all.count === 0 ? all : momentsOf(all.sum / all.count);
      }),
    );
  return groups
    .map((group) => ({ before: sideOf(group, "before"), after: sideOf(group, "after") }))
    .filter(hasBothSides);
}
