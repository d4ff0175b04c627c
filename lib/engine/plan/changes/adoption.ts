import { groupBy } from "@/lib/engine/lists";
import type { Change, Kind, Sign } from "./kind";
import type { Observation } from "./observe";
import { kindOf } from "./registry";
import type { AdoptionStatus } from "./shape";

/** Of someone's earlier traces. With more under the new setting, they had it already. */
const MOST_EARLIER = 0.1;
/** The chance of a run of traces as one-sided, had nothing changed. */
const MOST_CHANCE = 0.05 + 1e-9;
/** Traces on each side. */
const LEAST_HABIT = 3;
const MOST_OF = 0.5;
/** A habit that was kept up for so many traces was one, even if it was dropped later. */
const LONG_RUN = 10;

/** One trace. */
export interface Unit extends Observation {
  id: string;
  personId: string | null;
  projectId: string | null;
  /** When it began. */
  at: number;
  isOnSeat?: boolean;
}

export interface Adopter {
  personId: string | null;
  status: AdoptionStatus;
  /** Since the date. A sign that the old setting explains too is taken away. */
  later: Unit[];
  /** The old setting, where any trace shows it. */
  old?: { value: unknown };
  /** Those made under the new setting, whether or not it came into play. */
  credited: Unit[];
  /** The part of those that would not have had the new setting anyway. */
  share: number;
}

const having = (units: Unit[], sign: Sign) => units.filter((unit) => unit.sign === sign);
const newShare = (units: Unit[]) => having(units, "new").length / (units.length || 1);

/** Fisher's exact test, one-sided: the chance that the later traces hold at least so many of the new ones. */
function chanceOf(earlier: Unit[], later: Unit[]): number {
  const [all, fresh] = [earlier.length + later.length, having([...earlier, ...later], "new").length];
  const logFactorials = [0];
  for (let n = 1; n <= all; n++) logFactorials.push((logFactorials[n - 1] as number) + Math.log(n));
  const log = (n: number) => logFactorials[n] as number;
  const ways = (n: number, k: number) => log(n) - log(k) - log(n - k);
  let chance = 0;
  for (let k = having(later, "new").length; k <= Math.min(fresh, later.length); k++)
    chance += Math.exp(ways(fresh, k) + ways(all - fresh, later.length - k) - ways(all, later.length));
  return chance;
}

/** Whether the traces `since` the first under the new setting are more than a passing run. */
function isKeptUp({ isHabit, leastLater = isHabit ? MOST_OF : 0 }: Kind, earlier: Unit[], since: Unit[]): boolean {
  const run = since.slice(0, since.findLastIndex(({ sign }) => sign === "new") + 1);
  const judged = having(run, "new").length >= LONG_RUN ? run : since;
  if (newShare(judged) <= leastLater) return false;
  const fewest = Math.min(earlier.length, having(judged, "new").length);
  return !isHabit || (fewest >= LEAST_HABIT && chanceOf(earlier, judged) <= MOST_CHANCE);
}

/** The traces that tell, up to the first under the new setting since the date. People take a change up late. */
function earlierOf(own: Unit[], from: number): Unit[] {
  const telling = own.filter(({ sign }) => sign);
  const first = telling.findIndex(({ at, sign }) => at >= from && sign === "new");
  return first < 0 ? telling : telling.slice(0, first);
}

/** A trace that shows neither setting had that of the one before it, or else of the first that shows any. */
function underNew(later: Unit[]): Unit[] {
  let current = later.find(({ sign }) => sign)?.sign;
  return later.filter(({ sign }) => {
    current = sign ?? current;
    return current === "new";
  });
}

function judge(kind: Kind, change: Change, own: Unit[], from: number, team: Unit[]): Omit<Adopter, "personId"> {
  const ownEarlier = earlierOf(own, from);
  // A newcomer's setting is the team's. Their habits are their own.
  const earlier = ownEarlier.length > 0 || kind.isHabit ? ownEarlier : team;
  const oldOf = (units: Unit[]) => {
    const seen = having(units, "old").map((unit) => unit.seen);
    return seen.length > 0 ? { value: kind.oldOf(seen, change) } : undefined;
  };
  const none = (status: AdoptionStatus, later: Unit[]) => ({
    ...{ status, later, old: oldOf(ownEarlier) },
    ...{ credited: [], share: 0 },
  });

  const shown = own.filter(({ at }) => at >= from);
  if (having(shown, "new").length === 0) {
    if (having(shown, "old").length > 0) return none("not-adopted", shown);
    return none(ownEarlier.at(-1)?.sign === "new" ? "already" : "no-sign", shown);
  }
  const hadIt = newShare(earlier) > (kind.mostEarlier ?? MOST_EARLIER);
  const old = oldOf(earlier);
  if (hadIt || !old) return none(hadIt && earlier === ownEarlier ? "already" : "no-baseline", shown);

  const isDoubtful = ({ sign, seen }: Unit) => sign === "new" && kind.rulesOut?.(seen, old.value, change) === false;
  const later = shown.map((unit) => (isDoubtful(unit) ? { ...unit, sign: null } : unit));
  const telling = later.filter(({ sign }) => sign);
  const since = telling.slice(
    Math.max(
      0,
      telling.findIndex(({ sign }) => sign === "new"),
    ),
  );
  if (since[0]?.sign !== "new" || !isKeptUp(kind, earlier, since)) {
    const isMostlyOld = telling.length > 0 && newShare(since) <= (kind.leastLater ?? MOST_OF);
    return none(isMostlyOld ? "not-adopted" : "no-sign", later);
  }
  const status = newShare(since) === 1 ? "adopted" : since.at(-1)?.sign === "new" ? "partly" : "went-back";
  const share = Math.max(0, 1 - newShare(earlier) / newShare(since));
  return { status, later, old, credited: underNew(later), share };
}

/**
 * Who has taken a change up since `from`. It takes traces under the new setting, and earlier ones under another: the
 * logs must show that something changed.
 */
export function adoptersOf(change: Change, from: number, units: readonly Unit[]): Adopter[] {
  const inOrder = units.toSorted((a, b) => a.at - b.at);
  const people = groupBy(inOrder, ({ personId }) => personId);
  const team = inOrder.filter(({ at, sign }) => sign && at < from);
  return [...people]
    .filter(([, own]) => own.some(({ at }) => at >= from))
    .map(([personId, own]) => ({ personId, ...judge(kindOf(change), change, own, from, team) }));
}
