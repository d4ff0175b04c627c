import { CsvError, type Info, type Options, parse } from "csv-parse/sync";
import { ImportError } from "./error";

const DELIMITERS = [",", ";", "\t", "|"];
/** A spreadsheet may have a title and notes above its header. */
const HEADER_WITHIN = 20;

type Line = { cells: string[]; line: number };

/** A column's name counts without its case, spaces and punctuation. */
export const plainName = (name: string) => name.toLowerCase().replace(/[^a-z0-9]/g, "");

function records(bytes: Uint8Array, options: Options): Line[] {
  try {
    const parsed: unknown = parse(Buffer.from(bytes), {
      ...{ bom: true, trim: true, info: true, relax_column_count: true, relax_quotes: true },
      skip_records_with_empty_values: true,
      record_delimiter: ["\r\n", "\n", "\r"],
      ...options,
    });
    return (parsed as { record: string[]; info: Info }[]).map(({ record, info }) => ({
      cells: record,
      line: info.lines,
    }));
  } catch (error) {
    throw error instanceof CsvError ? new ImportError("malformed", `It is not valid CSV: ${error.message}.`) : error;
  }
}

const UNIT =
  /^(|[([].*[)\]]|:?-+:?|%|\$|0\s*(-|–|to|\.\.|\/)\s*1|units?|id|text|str(ing)?|bool(ean)?|float|number|percent|usd|date|tokens|(true|yes|pass)\s*\/\s*(false|no|fail))$/i;
const SUMMARY = /^((grand |sub-?)?totals?|sum|average|avg|mean|median|overall|count)\s*(\(.*\))?:?$/i;

/** Under the header, a sheet may say what each column holds, and a Markdown table has a rule. */
const isUnitsRow = (cells: string[]) => cells.every((cell) => UNIT.test(cell));

export const isSummary = (cell = "") => SUMMARY.test(cell);

/**
 * The rows of a CSV under the first line that `isHeader` accepts, or null if there is none. Two columns of one name
 * would leave it to chance which is read, so that is refused for the plain names in `known`.
 */
export function readTable(bytes: Uint8Array, isHeader: (names: string[]) => boolean, known: readonly string[]) {
  const heads = ({ cells }: Line) => isHeader(cells);
  const delimiter = DELIMITERS.find((delimiter) =>
    records(bytes, { delimiter, to: HEADER_WITHIN, skip_records_with_error: true }).some(heads),
  );
  if (!delimiter) return null;
  const all = records(bytes, { delimiter });
  const [header, ...body] = all.slice(all.findIndex(heads));
  const names = header?.cells ?? [];
  const plain = names.map(plainName);
  const repeated = names[plain.findIndex((name, index) => known.includes(name) && plain.indexOf(name) < index)];
  if (repeated) throw new ImportError("malformed", `It has two columns named "${repeated}". Remove one.`);
  // Files that were joined repeat their header.
  const rows = body.filter(({ cells }) => cells.join() !== names.join());
  if (rows[0] && isUnitsRow(rows[0].cells)) rows.shift();
  // Only at the foot, since a row's own first cell can be such a word too.
  while (rows.length > 1 && isSummary(rows.at(-1)?.cells.find(Boolean))) rows.pop();
  const long = rows.find(({ cells }) => cells.slice(names.length).some(Boolean));
  if (long)
    throw new ImportError(
      "malformed",
      `Line ${long.line} has more cells than the header. Put quotes around a cell that holds the delimiter.`,
    );
  return { delimiter, names, rows };
}
