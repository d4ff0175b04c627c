import { ImportError } from "@/lib/engine/importers/error";

/** By plain name. An empty cell is left out. */
export interface Row {
  where: string;
  cells: Map<string, string>;
}

export function refuse(row: Row, value: string, why: string): never {
  throw new ImportError("malformed", `At ${row.where}, "${value.slice(0, 40)}" ${why}`);
}

/** The first of these cells that is filled. */
export function textIn({ cells }: Row, names: readonly string[]): string | null {
  return cells.get(names.find((name) => cells.has(name)) ?? "") ?? null;
}

/** The readings for which some value gives a sign. */
function shown<Reading extends string>(values: string[], signs: Record<Reading, RegExp>): Reading[] {
  return (Object.keys(signs) as Reading[]).filter((reading) => values.some((value) => signs[reading].test(value)));
}

const filled = (rows: Row[], names: readonly string[]) =>
  rows.flatMap(({ cells }) => names.flatMap((name) => cells.get(name) ?? []));

const bare = (value: string) => value.replace(/US\$|\$|USD|[\s'’]/gi, "").replace("\u2212", "-");

/** A mark is a decimal one unless it has exactly three digits after it and a plausible group before. */
const DECIMAL = {
  ".": /\.(?!\d{3}(?![\de]))\d|(^\D*0?|\d{4}|,\d+)\.\d/i,
  ",": /,(?!\d{3}(?![\de]))\d|(^\D*0?|\d{4}|\.\d+),\d/i,
};
const WRITTEN = {
  ".": /^(\d*|\d{1,3}(,\d{2,3})*,\d{3})(\.\d*)?(e[+-]?\d+)?$/i,
  ",": /^(\d*|\d{1,3}(\.\d{3})+)(,\d*)?(e[+-]?\d+)?$/i,
};

/** Reads numbers by the decimal mark that the file's own values show. `usual` settles "1.234" where none does. */
export function numberReader(rows: Row[], columns: readonly string[], usual: "." | null) {
  const marks = shown(filled(rows, columns).map(bare), DECIMAL);
  return (row: Row, names: readonly string[], isCount = false): number | null => {
    const value = textIn(row, names);
    if (value === null) return null;
    if (/[€£¥₹]|(^|[\d\s])(?!USD)[A-Z]{3}($|[\d\s])|\b(?!US)[A-Z]+\$/.test(value))
      refuse(row, value, "is not in US dollars.");
    const [, minus, digits = ""] = /^(?:([-(])|\+)?(.*?)\)?$/.exec(bare(value)) ?? [];
    const [own] = shown([digits], DECIMAL);
    const isGrouped = isCount || /([.,]).*\1/.test(digits);
    const other = digits.includes(".") ? "," : ".";
    const assumed = marks.length === 1 ? marks[0] : digits.includes(",") ? null : digits.includes(".") ? usual : ".";
    const mark = own ?? (isGrouped ? other : assumed);
    if (!mark) refuse(row, value, "could be a decimal or thousands. Write amounts as 1234.50.");
    const number = Number(digits.replaceAll(mark === "." ? "," : ".", "").replace(",", "."));
    if (!/\d/.test(digits) || !WRITTEN[mark].test(digits) || !(number < 1e15)) refuse(row, value, "is not a number.");
    if (isCount && (minus || !Number.isInteger(number))) refuse(row, value, "is not a count.");
    return minus ? -number : number;
  };
}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const ORDERS = {
  dayFirst: /^(1[3-9]|[23]\d)[/.-]\d\d?[/.-]|^\d\d?\.\d\d?\./,
  monthFirst: /^\d\d?[/-](1[3-9]|[23]\d)[/-]/,
};
const CLOCK =
  /(?:T|,?\s+)(\d\d?):(\d\d)(?::\d\d(?:[.,]\d+)?)?\s*(?:([ap])m)?\s*(?:Z|UTC|GMT)?\s*(?:([+-])(\d\d):?(\d\d)?)?$/i;

/** Year, month and day as they are written, or null. `order` is asked only where the date itself leaves it open. */
function partsOf(date: string, order: () => keyof typeof ORDERS): (string | number | undefined)[] | null {
  const iso = /^(\d{4})[/.-](\d\d?)[/.-](\d\d?)$/.exec(date) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(date);
  if (iso) return iso.slice(1);
  const [, first, second, year] = /^(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)$/.exec(date) ?? [];
  if (year) return first === second || order() === "dayFirst" ? [year, second, first] : [year, first, second];
  const month = MONTHS.findIndex((name) => date.toLowerCase().includes(name)) + 1;
  const [, day, ofYear] = /^\D*(\d\d?)\D+(\d{4}|\d\d)$/.exec(date) ?? [];
  return month && day ? [ofYear, month, day] : null;
}

/** Reads moments to the minute, in epoch milliseconds. One without an offset is in UTC, as providers count. */
export function timeReader(rows: Row[], columns: readonly string[]) {
  const orders = shown(filled(rows, columns), ORDERS);
  return (row: Row, names: readonly string[]): number | null => {
    const value = textIn(row, names);
    if (value === null) return null;
    const epoch = /^(1\d{9})(\d{3})?([.,]0+)?$/.exec(value);
    if (epoch) return Number(epoch[1]) * 1000;
    const [clock = "", hours = 0, minutes = 0, half, sign, aheadHours = 0, aheadMinutes = 0] = CLOCK.exec(value) ?? [];
    const order = () =>
      (orders.length === 1 && orders[0]) ||
      refuse(row, value, "could be day or month first. Write dates as YYYY-MM-DD.");
    const [year = 0, month = 0, day = 0] =
      partsOf(value.slice(0, value.length - clock.length), order)?.map(Number) ?? [];
    const date = new Date(Date.UTC(year < 100 ? year + 2000 : year, month - 1, day));
    if (date.getUTCMonth() !== month - 1 || date.getUTCFullYear() < 2000 || Number(hours) > 23)
      refuse(row, value, "is not a date. Write dates as YYYY-MM-DD.");
    const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
    const ahead = (sign === "-" ? -1 : 1) * (Number(aheadHours) * 60 + Number(aheadMinutes));
    return date.getTime() + (hour * 60 + Number(minutes) - ahead) * 60_000;
  };
}
