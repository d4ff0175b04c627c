import { dayIn, startOfDay } from "@/lib/engine/calendar";
import { ROUNDING } from "@/lib/engine/format";
import { ratio, sumFields, sumOf } from "@/lib/engine/stats/basics";
import type { Spread } from "../shape";
import { type Adopter, adoptersOf, type Unit } from "./adoption";
import { billAround } from "./bill";
import type { Change } from "./kind";
import { matchWork } from "./matched";
import { claimOf, kindOf, methodOf } from "./registry";
import type { Replayed } from "./replay-old";
import type { ChangeResult, DayTotal, Verdict } from "./shape";

/** Of the adopters' bill. Less is not worth a claim. */
const LEAST_SHARE = 0.001;

export interface Followed {
  change: Change;
  day: string;
  /** The traces of its agent and its scope, from some time before the day. */
  units: Unit[];
  /** Gives `replayOld` of each, or null for one that is gone. */
  replay(wanted: { unit: Unit; old: unknown }[]): Promise<(Replayed | null)[]>;
}

/** One adopter's trace, and what the change saved in it. */
interface Credit {
  unit: Unit;
  paidUsd: number;
  days: DayTotal[];
}

interface Credits {
  credits: Credit[];
  unpricedCalls?: number;
  unmatchedTraces?: number;
}

export const sumSpreads = (parts: readonly Spread[]): Spread => sumFields(parts, "low", "mid", "high");

const savedIn = (credits: Credit[]) => sumSpreads(credits.flatMap(({ days }) => days));

/** Below 1 where a request now takes more steps: the old setting would have needed only that share of them. */
function fewerSteps({ personId, credited }: Adopter, units: Unit[]): number {
  const pace = (own: Unit[]) => sumOf(own, ({ steps }) => steps) / sumOf(own, ({ requests }) => requests);
  const plain = units.filter((unit) => unit.personId === personId && unit.sign === "old");
  return Math.min(1, pace(plain) / pace(credited)) || 1;
}

async function byReplay({ change, units, replay }: Followed, adopters: Adopter[]): Promise<Credits> {
  const wanted = adopters.flatMap((adopter) => {
    const steps = kindOf(change).changesConduct ? fewerSteps(adopter, units) : 1;
    return adopter.credited.map((unit) => ({ unit, old: adopter.old?.value, share: adopter.share, steps }));
  });
  const replays = await replay(wanted);
  const credits = wanted.flatMap(({ unit, share, steps }, index) => {
    const replayed = replays[index];
    if (!replayed || unit.usd === null) return [];
    const paidUsd = unit.usd + replayed.unloggedUsd;
    const forSteps = (1 - steps) * (paidUsd + sumOf(replayed.days, ({ low }) => low));
    const size = sumOf(replayed.days, ({ high }) => Math.abs(high));
    const days = replayed.days.map(({ day, low, high }) => {
      const part = ratio(Math.abs(high), size) ?? 1 / replayed.days.length;
      const [least, error] = [low - part * forSteps, part * replayed.errorUsd];
      return { day, low: share * (least - error), mid: (share * (least + high)) / 2, high: share * (high + error) };
    });
    return { unit, paidUsd, days };
  });
  return { credits, unpricedCalls: sumOf(replays, (replayed) => replayed?.unpricedCalls ?? 0) };
}

/** `explained` is what replays have credited to other changes, which this one must not claim again. */
function byMatching(units: Unit[], adopters: Adopter[], explained: Map<string, number>, timeZone: string): Credits {
  const alone = (unit: Unit) => (unit.usd === null ? [] : { ...unit, usd: unit.usd + (explained.get(unit.id) ?? 0) });
  const credited = adopters.flatMap(({ credited, share }) => credited.map((unit) => ({ unit, share })));
  const matched = matchWork(
    credited.flatMap(({ unit }) => alone(unit)),
    units.filter(({ sign }) => sign === "old").flatMap(alone),
  );
  const credits = credited.flatMap(({ unit, share }) => {
    const expected = matched?.expected.get(unit.id);
    if (!matched || expected === undefined) return [];
    const saved = (factor: number) => share * (expected * factor - (unit.usd ?? 0) - (explained.get(unit.id) ?? 0));
    const total = { day: dayIn(unit.at, timeZone), low: saved(matched.low), mid: saved(1), high: saved(matched.high) };
    return { unit, paidUsd: unit.usd ?? 0, days: [total] };
  });
  return { credits, unmatchedTraces: credited.length - credits.length };
}

function savingOf(credits: Credit[]): ChangeResult["saving"] {
  const [usd, paidUsd] = [savedIn(credits), sumOf(credits, (credit) => credit.paidUsd)];
  if (paidUsd <= 0) return null;
  const shareOf = (saved: number) => saved / Math.max(ROUNDING, paidUsd + saved);
  return {
    ...{ usd, paidUsd, traces: credits.length },
    share: { low: shareOf(usd.low), mid: shareOf(usd.mid), high: shareOf(usd.high) },
    seatValueUsd: savedIn(credits.filter(({ unit }) => unit.isOnSeat)).mid,
  };
}

function verdictOf({ setting }: Change, people: Adopter[], saving: ChangeResult["saving"]): Verdict {
  if (setting.kind === "other" && !setting.tag) return "invisible";
  if (saving && saving.share.low >= LEAST_SHARE) return "confirmed";
  if (saving && saving.share.high <= -LEAST_SHARE) return "costs-more";
  if (people.some(({ credited }) => credited.length > 0)) return "unclear";
  const reasons = ["not-adopted", "already", "no-baseline"] as const;
  return reasons.find((reason) => people.some(({ status }) => status === reason)) ?? "no-sign";
}

function describePerson(change: Change, adopter: Adopter, credits: Credit[], timeZone: string) {
  const { personId, status, later, old, credited } = adopter;
  const count = (sign: Unit["sign"]) => later.filter((unit) => unit.sign === sign).length;
  const first = credited.find(({ sign }) => sign === "new");
  const own = credits.filter(({ unit }) => unit.personId === personId);
  return {
    ...{ personId, status, since: first ? dayIn(first.at, timeZone) : null },
    traces: { new: count("new"), old: count("old"), silent: count(null) },
    before: old ? kindOf(change).describe(old.value, change) : null,
    exampleTraceId: later.findLast(({ sign }) => sign)?.id ?? null,
    savedUsd: own.length > 0 ? savedIn(own) : null,
  };
}

export const isCounted = (verdict: Verdict) => verdict === "confirmed" || verdict === "costs-more";

/**
 * What became of each of a team's changes, in the order given. They are worked out together so that no dollar is claimed
 * twice: each replay takes back one change and leaves the others, and a trace counts for one change of each setting.
 */
export async function followChanges(all: readonly Followed[], timeZone: string) {
  const results = new Map<Followed, { result: ChangeResult; cash: (DayTotal & { traceId: string })[] }>();
  const [claimed, explained] = [new Set<string>(), new Map<string, number>()];
  const isMatched = ({ change }: Followed) => Number(methodOf(change) === "matched");
  for (const followed of all.toSorted((a, b) => isMatched(a) - isMatched(b) || b.day.localeCompare(a.day))) {
    const { change, day, units } = followed;
    const people = adoptersOf(change, startOfDay(day, timeZone), units);
    const keyOf = ({ id }: Unit) => `${claimOf(change)} ${id}`;
    const free = people.map((own) => ({ ...own, credited: own.credited.filter((unit) => !claimed.has(keyOf(unit))) }));
    const { credits, ...leftOut } = isMatched(followed)
      ? byMatching(units, free, explained, timeZone)
      : await byReplay(followed, free);
    for (const { unit, days } of credits) {
      claimed.add(keyOf(unit));
      if (!isMatched(followed)) explained.set(unit.id, (explained.get(unit.id) ?? 0) + sumSpreads(days).mid);
    }

    const saving = savingOf(credits);
    const verdict = verdictOf(change, people, saving);
    const claimedElsewhere = sumOf(people, (own) => own.credited.length) - sumOf(free, (own) => own.credited.length);
    const inCash = isCounted(verdict) ? credits.filter(({ unit }) => !unit.isOnSeat) : [];
    results.set(followed, {
      result: {
        ...{ verdict, saving, people: people.map((own) => describePerson(change, own, credits, timeZone)) },
        leftOut: { unpricedCalls: 0, unmatchedTraces: 0, ...leftOut, claimedElsewhere },
        bill: billAround(day, timeZone, units, isCounted(verdict) ? (saving?.usd.mid ?? 0) : 0),
      },
      cash: inCash.flatMap(({ unit, days }) => days.map((total) => ({ ...total, traceId: unit.id }))),
    });
  }
  return all.flatMap((followed) => results.get(followed) ?? []);
}
