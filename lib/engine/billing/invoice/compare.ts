import { groupBy } from "@/lib/engine/lists";
import { ratio, sumFields, sumOf } from "@/lib/engine/stats/basics";
import type { Billed } from "../buckets";
import { sharedName } from "./models";
import type { PricedLine } from "./price";

export type Logged = Pick<Billed, "costUsd" | "unpricedCalls"> & { day: string | null; model: string | null };

export const CAUSES = ["no-logs", "unpriced", "other-model", "other-charge", "fewer-calls"] as const;
export type Cause = (typeof CAUSES)[number];

const UNSPLIT = "Not split by model";

/** One model or other charge on one day. */
interface Cell {
  day: string;
  name: string;
  isItem: boolean;
  invoiceUsd: number;
  loggedUsd: number;
  unpricedCalls: number;
}

const excessOf = ({ invoiceUsd, loggedUsd }: Cell) => Math.max(0, loggedUsd - invoiceUsd);

function cellsOf(day: string, lines: PricedLine[] = [], logs: Logged[] = []): Cell[] {
  const isSplit = lines.some(({ model }) => model) || lines.every(({ item }) => item);
  const charges = groupBy(lines, ({ model, item }) => (model ? sharedName(model) : (item ?? UNSPLIT)));
  const calls = groupBy(logs, ({ model }) => (isSplit ? sharedName(model ?? "Unnamed model") : UNSPLIT));
  const cells = Array.from(new Set([...charges.keys(), ...calls.keys()]), (name) => ({
    ...{ day, name, isItem: Boolean(charges.get(name)?.[0]?.item) },
    invoiceUsd: sumOf(charges.get(name) ?? [], ({ usd }) => usd ?? 0),
    loggedUsd: sumOf(calls.get(name) ?? [], ({ costUsd }) => costUsd ?? 0),
    unpricedCalls: sumOf(calls.get(name) ?? [], ({ unpricedCalls }) => unpricedCalls),
  }));
  // A log's cost holds its searches' fees, which a provider lists apart. A charge that names nothing may be any model's.
  for (const open of cells.filter(({ name }) => name === UNSPLIT || /web search/i.test(name)))
    for (const cell of cells) {
      const moved = Math.min(excessOf(cell), Math.max(0, open.invoiceUsd - open.loggedUsd));
      // Less than one search costs is the export's rounding.
      if (moved < 0.0099) continue;
      cell.loggedUsd -= moved;
      open.loggedUsd += moved;
    }
  return cells;
}

/** Each day and model explains at most its own charge, so that too much in one place cannot hide a gap in another. */
function totalOf(cells: Cell[] = []) {
  const { invoiceUsd, loggedUsd, unpricedCalls } = sumFields(cells, "invoiceUsd", "loggedUsd", "unpricedCalls");
  const explainedUsd = sumOf(cells, (cell) => Math.min(cell.invoiceUsd, cell.loggedUsd));
  return {
    ...{ invoiceUsd, loggedUsd, explainedUsd, unpricedCalls },
    unexplainedUsd: invoiceUsd - explainedUsd,
    unbilledUsd: loggedUsd - explainedUsd,
    share: ratio(explainedUsd, invoiceUsd),
  };
}

export type Match = ReturnType<typeof totalOf>;

/** Sets a provider's charges beside the logged calls, on the days that its exports cover. */
export function compareInvoice(days: string[], lines: PricedLine[], logs: Logged[]) {
  const [linesOn, logsOn] = [groupBy(lines, ({ day }) => day), groupBy(logs, ({ day }) => day)];
  const byDay = days.map((day) => ({ day, cells: cellsOf(day, linesOn.get(day), logsOn.get(day)) }));
  const cells = byDay.flatMap(({ cells }) => cells);
  const models = Array.from(
    groupBy(cells, ({ name }) => name),
    ([name, own]) => ({ name, ...totalOf(own) }),
  );
  const unlogged = new Set(models.flatMap((one) => (one.loggedUsd + one.unpricedCalls > 0 ? [] : one.name)));
  const causeOf = ({ day, name, isItem, unpricedCalls }: Cell): Cause => {
    if (isItem) return "other-charge";
    if (logs.length > 0 && name !== UNSPLIT && unlogged.has(name)) return "other-model";
    if (!logsOn.has(day)) return "no-logs";
    return unpricedCalls > 0 ? "unpriced" : "fewer-calls";
  };
  const gaps = groupBy(
    cells.filter((cell) => cell.invoiceUsd > cell.loggedUsd),
    causeOf,
  );
  return {
    total: totalOf(cells),
    days: byDay.map(({ day, cells }) => ({ day, ...totalOf(cells) })),
    models: models.sort((a, b) => b.invoiceUsd - a.invoiceUsd || b.loggedUsd - a.loggedUsd),
    /** They add up to what is unexplained. */
    causes: Array.from(gaps, ([cause, own]) => ({
      ...{ cause, usd: totalOf(own).unexplainedUsd },
      days: [...new Set(own.map(({ day }) => day))],
      names: [...new Set(own.map(({ name }) => name))],
    })).sort((a, b) => b.usd - a.usd),
  };
}
