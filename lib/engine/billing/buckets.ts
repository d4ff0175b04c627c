import { QUARTER_HOUR_MS } from "@/lib/engine/calendar";
import { groupBy } from "@/lib/engine/lists";
import { sum } from "@/lib/engine/stats/basics";
import type { Trace } from "@/lib/engine/trace/types";
import { sumKnown, sumTotals, toTotals } from "@/lib/engine/trace/usage";
import { chargesOf } from "./charges";
import type { PriceBook } from "./price-book";
import { type Priced, priced, sumPriced } from "./spend";

const TOKENS = ["inputTokens", "cacheReadTokens", "cacheWriteTokens", "outputTokens"] as const;

/** A cache figure is null where no call's log records it. */
type Tokens = Record<"inputTokens" | "outputTokens", number> &
  Record<"cacheReadTokens" | "cacheWriteTokens", number | null>;

export const COUNTED = [
  "calls",
  ...TOKENS,
  "unpricedCalls",
  "callsWithoutUsage",
  "undercountCalls",
  "undercountUsd",
] as const;

/** What some calls were billed. `costUsd` is of those that have a price, and null if none has. */
export type Billed = Record<Exclude<(typeof COUNTED)[number], keyof Tokens>, number> &
  Tokens & { costUsd: number | null };

export type DearCall = Tokens & { usd: number } & Record<"at" | "thread" | "step", number | null> & {
    model: string | null;
  };

/** A trace's calls to one model in one quarter of an hour, which starts `at`. */
export type Bucket = Billed & { model: string | null; at: number | null; dearest: DearCall[] };

export const DEAREST_CALLS = 3;

/** A log's clock can say anything. */
const LAST_MS = Date.UTC(3000, 0);

function tokensOf(lines: Priced[]): Tokens {
  const totals = sumTotals(lines.flatMap(({ charge }) => (charge.usage ? toTotals(charge.usage) : [])));
  const { input = 0, cacheRead = null, cacheWrite = null, output = 0 } = totals ?? {};
  return { inputTokens: input, cacheReadTokens: cacheRead, cacheWriteTokens: cacheWrite, outputTokens: output };
}

function dearestOf(lines: Priced[]): DearCall[] {
  const ranked = lines.filter(({ usd }) => usd).sort((a, b) => (b.usd ?? 0) - (a.usd ?? 0));
  return ranked.slice(0, DEAREST_CALLS).map((line) => {
    const { at, model, place } = line.charge;
    return { at, model, thread: null, step: null, ...place, usd: line.usd ?? 0, ...tokensOf([line]) };
  });
}

function quarterOf({ charge: { at } }: Priced): number | null {
  return at !== null && at >= 0 && at < LAST_MS ? at - (at % QUARTER_HOUR_MS) : null;
}

/** All that a trace is billed for, in pieces that add up to a day of any time zone. */
export function bucketsOf(trace: Trace, prices: PriceBook): Bucket[] {
  const all = chargesOf(trace).map((charge) => priced(charge, prices));
  return [...groupBy(all, (line) => line.charge.model)].flatMap(([model, ofModel]) =>
    Array.from(groupBy(ofModel, quarterOf), ([at, lines]) => {
      const { calls, costUsd, unpricedCalls, undercount } = sumPriced(lines);
      return {
        ...{ model, at, calls, costUsd, unpricedCalls, ...tokensOf(lines) },
        callsWithoutUsage: sum(lines.map(({ charge }) => (charge.usage ? 0 : charge.calls))),
        undercountCalls: undercount.calls,
        undercountUsd: undercount.usd,
        dearest: dearestOf(lines),
      };
    }),
  );
}

/** No calls cost nothing. Calls of which none has a price cost an unknown amount. */
export function sumBilled(parts: readonly Billed[]): Billed {
  const fields = [...COUNTED, "costUsd" as const];
  const known = (field: keyof Billed) => (parts.length === 0 ? 0 : sumKnown(parts.map((part) => part[field])));
  return Object.fromEntries(fields.map((field) => [field, known(field)])) as Billed;
}

/** One group for each combination of keys that occurs: in the order of time where that is a key, and dearest first. */
export function groupSpend<Part, Key extends string, Total extends Pick<Billed, "costUsd">>(
  parts: readonly Part[],
  by: readonly Key[],
  keyOf: (part: Part, key: Key) => string | null,
  total: (parts: Part[]) => Total,
): (Total & { keys: Partial<Record<Key, string | null>> })[] {
  const groups = groupBy(parts, (part) => JSON.stringify(by.map((key) => keyOf(part, key))));
  const rows = Array.from(groups, ([json, members]) => {
    const values: (string | null)[] = JSON.parse(json);
    const keys = Object.fromEntries(by.map((key, index) => [key, values[index]])) as Record<Key, string | null>;
    const time = by.flatMap((key) => (key === "day" || key === "month" ? (keys[key] ?? "undated") : [])).join();
    return { json, time, row: { keys, ...total(members) } };
  });
  const compare = (a: string, b: string) => Number(a > b) - Number(a < b);
  rows.sort(
    (a, b) => compare(a.time, b.time) || (b.row.costUsd ?? -1) - (a.row.costUsd ?? -1) || compare(a.json, b.json),
  );
  return rows.map(({ row }) => row);
}
