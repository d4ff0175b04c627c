import Table from "cli-table3";

/** Names and warnings come from traces, and must not be able to steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, "\ufffd");
}

export function printJson(document: unknown): void {
  console.log(JSON.stringify(document, null, 2));
}

export function printLine(text: string): void {
  console.log(printable(text));
}

export function warn(message: string): void {
  console.error(printable(message));
}

export interface Column {
  title: string;
  align?: "left";
}

const BORDERS = [
  "top",
  "top-mid",
  "top-left",
  "top-right",
  "bottom",
  "bottom-mid",
  "bottom-left",
  "bottom-right",
  "left",
  "left-mid",
  "mid",
  "mid-mid",
  "right",
  "right-mid",
];

export function printTable(columns: Column[], rows: string[][]): void {
  const table = new Table({
    head: columns.map((column) => column.title),
    colAligns: columns.map((column) => column.align ?? "right"),
    chars: { ...Object.fromEntries(BORDERS.map((border) => [border, ""])), middle: "  " },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
  });
  for (const row of rows) table.push(row.map(printable));
  console.log(table.toString());
}
