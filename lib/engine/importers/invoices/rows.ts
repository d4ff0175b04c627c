import { ImportError } from "@/lib/engine/importers/error";
import { type Fields, fields, fieldsIn, isFields, list, text } from "../fields";
import { readRecords } from "../json/records";
import { opens, skipBlank, withoutFence } from "../json/scan";
import { plainName, readTable } from "../table";
import { type Row, refuse } from "./cells";
import { COLUMNS, COUNTS, layoutOf } from "./layouts";

interface Rows {
  names: string[];
  rows: Row[];
  /** The decimal mark to assume. A comma between cells rules out one within a number. */
  usualMark: "." | null;
  /** It is a page of an API's answer, and not the last. */
  hasMore: boolean;
}

const KNOWN = [...Object.values(COLUMNS), ...Object.values(COUNTS)].flat();
const LONGEST_CELL = 200;

function toRow(where: string, entries: [name: string, value: unknown][]): Row {
  const cells = entries.flatMap(([name, value]): [string, string][] => {
    const cell = text(String(value ?? "").normalize("NFKC"))?.trim();
    // Anthropic writes "--" for what does not apply.
    return !cell || /^(-+|–|null)$/i.test(cell) ? [] : [[plainName(name), cell.slice(0, LONGEST_CELL)]];
  });
  return { where, cells: new Map(cells) };
}

/** Nested fields go by their own names, except that OpenAI's `amount.value` is named as in its CSV. */
function flattened(record: Fields, prefix = ""): [string, unknown][] {
  return Object.entries(record).flatMap(([name, value]): [string, unknown][] => {
    if (!isFields(value)) return [[prefix + name, value]];
    return name === "tags" ? [] : flattened(value, name === "amount" ? name : "");
  });
}

/** Pages may follow each other or be in a list, and may overlap. */
function readJson(bytes: Uint8Array): Rows {
  const pages = Array.from(readRecords(bytes), ({ value }) => value).flatMap((value) => fieldsIn([value].flat()));
  const failure = pages.map(({ error }) => text(fields(error).message)).find(Boolean);
  if (failure) throw new ImportError("malformed", `It holds the provider's error: ${failure.slice(0, 200)}`);
  const buckets = new Map<unknown, Fields[]>();
  for (const entry of pages.flatMap((page) => (Array.isArray(page.data) ? fieldsIn(page.data) : [page]))) {
    const { results, ...bucket } = entry;
    const records = list(results).length > 0 ? fieldsIn(results).map((one) => ({ ...bucket, ...one })) : [bucket];
    const key = results ? (bucket.starting_at ?? bucket.start_time) : entry;
    if (buckets.has(key) && JSON.stringify(buckets.get(key)) !== JSON.stringify(records))
      refuse(toRow("a later page", []), String(key), "comes again with other figures. Load each report by itself.");
    buckets.set(key, records);
  }
  const rows = [...buckets.values()].flat().map((record, index) => toRow(`record ${index + 1}`, flattened(record)));
  const names = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  return { names, rows, usualMark: ".", hasMore: pages.at(-1)?.has_more === true };
}

function readCsv(bytes: Uint8Array): Rows {
  const table = readTable(bytes, (names) => layoutOf(names.map(plainName)) !== undefined, KNOWN);
  const { names = [], rows = [], delimiter } = table ?? {};
  const foreign = names.find((name) => COLUMNS.cost.includes(plainName(name)) && /[€£¥₹]/.test(name));
  if (foreign) refuse(toRow("the header", []), foreign, "is not in US dollars.");
  return {
    ...{ names: names.map(plainName), usualMark: delimiter === "," ? "." : null, hasMore: false },
    rows: rows.map(({ cells, line }) =>
      toRow(
        `line ${line}`,
        names.map((name, index) => [name, cells[index]]),
      ),
    ),
  };
}

export function readRows(file: Uint8Array): Rows {
  const bytes = withoutFence(file);
  const first = bytes[skipBlank(bytes, 0)];
  if (first === undefined) throw new ImportError("empty", "It is empty.");
  return opens(first) ? readJson(bytes) : readCsv(bytes);
}
