import { addDays, dayOf, daysIn } from "@/lib/engine/calendar";
import { ImportError } from "@/lib/engine/importers/error";
import { groupBy } from "@/lib/engine/lists";
import { sumOf } from "@/lib/engine/stats/basics";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import { promptTokens } from "@/lib/engine/trace/usage";
import { isSummary } from "../table";
import { numberReader, refuse, textIn, timeReader } from "./cells";
import { COLUMNS, COUNTS, type Layout, layoutOf, subjectOf, tokensOf } from "./layouts";
import { readRows } from "./rows";
import type { InvoiceFile, InvoiceLine } from "./types";

const MOST_DAYS = 1_827;
const MOST_LINES = 100_000;
const SUMMED = ["uncached", "cacheRead", "cacheWrite", "cacheWriteLong", "output", "webSearches"] as const;

const malformed = (message: string) => new ImportError("malformed", message);

/** Each row's time, and its line unless it is idle. */
function entriesOf({ names, rows, usualMark }: ReturnType<typeof readRows>, layout: Layout) {
  // One column holds the amounts, so that an empty cell is never filled from another.
  const cost = COLUMNS.cost.filter((name) => names.includes(name)).slice(0, 1);
  const perUsd = layout.perUsd ?? (cost[0]?.endsWith("cents") ? 100 : 1);
  const numberIn = numberReader(rows, [...cost, ...COLUMNS.list, ...Object.values(COUNTS).flat()], usualMark);
  const timeIn = timeReader(rows, [...COLUMNS.start, ...COLUMNS.end]);
  return rows.flatMap((row) => {
    const [first] = row.cells.values();
    const isNote = row.cells.size === 1 && !/^\d/.test(first ?? "");
    if (isNote || isSummary(first)) return [];
    const start = timeIn(row, COLUMNS.start) ?? refuse(row, first ?? "", "starts a row that has no date.");
    const [day, end] = [dayOf(start), timeIn(row, COLUMNS.end)];
    if (end !== null && end > Date.parse(addDays(day, 1)))
      refuse(row, textIn(row, COLUMNS.end) ?? "", "ends a row that runs past its UTC day. Export by the day, in UTC.");
    const currency = textIn(row, COLUMNS.currency) ?? "usd";
    if (!/^(usd|\$)$/i.test(currency)) refuse(row, currency, "is not US dollars, the only currency that is read.");
    const subject = subjectOf(row);
    if (isSummary(subject.model ?? "")) refuse(row, subject.model ?? "", "would be counted twice. Remove such rows.");
    const line = { day, ...subject, group: textIn(row, COLUMNS.group), key: textIn(row, COLUMNS.key) };
    const isNamed = Boolean(subject.model ?? subject.item);
    const lacks = (what: string) => refuse(row, first ?? "", `starts a row that has no ${what}. Write 0 for none.`);
    if (layout.kind === "usage") {
      const input = [...COUNTS.uncached, ...COUNTS.prompt];
      if (isNamed && !(textIn(row, input) && textIn(row, COUNTS.output))) lacks("input or output count");
      const tokens = tokensOf(row, (names) => numberIn(row, names, true));
      const isUsed = tokens.usage && promptTokens(tokens.usage) + tokens.usage.output > 0;
      return { start, end, line: isUsed ? { ...line, ...tokens } : null };
    }
    const [amount, list] = [numberIn(row, cost), numberIn(row, COLUMNS.list)];
    if (amount === null && (isNamed || !layout.listsIdle)) lacks("cost");
    const usd = amount && { usd: amount / perUsd, ...(list && { listUsd: list / perUsd }) };
    return { start, end, line: usd ? { ...line, ...usd } : null };
  });
}

/** Adds up the lines that differ in their figures alone. Credits stay apart from charges. */
function merged(lines: InvoiceLine[]): InvoiceLine[] {
  const groups = groupBy(lines, ({ usd = 0, listUsd, usage, ...rest }) =>
    JSON.stringify([rest, usd < 0, !listUsd, usage?.tier, usage?.speed, usage?.region]),
  );
  if (groups.size > MOST_LINES) throw malformed("It has too many days, models and keys. Export a month at a time.");
  return Array.from(groups.values(), (same) => {
    const line = structuredClone(same[0] as InvoiceLine);
    for (const name of ["model", "item", "group", "key"] as const) line[name] &&= maskSecrets(line[name]).text;
    for (const name of ["usd", "listUsd"] as const) line[name] &&= sumOf(same, (one) => one[name] ?? 0);
    for (const name of SUMMED) if (line.usage) line.usage[name] = sumOf(same, (one) => one.usage?.[name] ?? 0);
    return line;
  });
}

function read(bytes: Uint8Array, today: string): InvoiceFile {
  const table = readRows(bytes);
  const layout = layoutOf(table.names);
  if (!layout)
    throw malformed(
      "It has no spend in a form that is read: Anthropic's or OpenAI's cost or usage export, or a CSV with columns named date and cost. Save a spreadsheet as CSV first.",
    );
  const entries = entriesOf(table, layout).sort((a, b) => a.start - b.start);
  const [first, last] = [entries[0], entries.at(-1)];
  const all = entries.flatMap(({ line }) => line ?? []);
  if (!first || !last || all.length === 0) throw malformed("It holds no spend. Check the period that you exported.");
  const ahead = all.find(({ day }) => day > addDays(today, 1));
  if (ahead) throw malformed(`It has spend on ${ahead.day}, which is in the future.`);
  const days = new Set(entries.map(({ start }) => dayOf(start)));
  if (!layout.provider && days.size > 1 && [...days].every((day) => day.endsWith("-01")))
    throw malformed("It has a row for each month. Export by the day.");

  // An API asked by the hour can start and end within a day, and half a day would hide the whole of it.
  const hasBuckets = layout.provider !== null && last.end !== null;
  const from = hasBuckets ? addDays(dayOf(first.start - 1), 1) : dayOf(first.start);
  const lastDay = hasBuckets ? addDays(dayOf(last.end ?? 0), -1) : dayOf(last.start);
  const to = lastDay < today ? lastDay : today;
  const lines = all.filter(({ day }) => from <= day && day <= to);
  if (lines.length === 0) throw malformed("It covers no whole UTC day. Export from one midnight to another.");
  if (daysIn({ from, to }) > MOST_DAYS) throw malformed(`It runs from ${from} to ${to}. Export at most five years.`);
  const warnings = [
    lines.length < all.length && "A day that it covers only in part is left out.",
    table.hasMore && "The provider has more pages after this one. Put them all in one file.",
  ].filter((warning) => warning !== false);
  return { provider: layout.provider, kind: layout.kind, from, to, lines: merged(lines), warnings };
}

/** A thread's error loses its class, so a refusal is returned. `today` is in UTC. */
export function readInvoice({ bytes, today }: { bytes: Uint8Array; today: string }) {
  try {
    return { file: read(bytes, today) };
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    return { error: maskSecrets(error.message).text };
  }
}
