import stringWidth from "string-width";
import { formatCount } from "@/lib/engine/format";
import type { UsageTotals } from "@/lib/engine/trace/usage";

/** Names and warnings come from traces, and must not be able to steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, "\ufffd");
}

/** The notes go to standard error, so that the output is the document alone. */
export function printJson(document: unknown, notes: string[] = []): void {
  for (const note of notes) warn(note);
  console.log(JSON.stringify(document, null, 2));
}

export function printLine(text: string): void {
  console.log(printable(text));
}

export function warn(message: string): void {
  console.error(printable(message));
}

export type Column<Row> = [title: string, cell: (row: Row) => string, align?: "left"];

export function printTable<Row>(rows: readonly Row[], columns: Column<Row>[]): void {
  const padded = columns.map(([title, cell, align]) => {
    const texts = [title, ...rows.map((row) => printable(cell(row)).replaceAll("\n", " "))];
    const widths = texts.map(stringWidth);
    const widest = widths.reduce((a, b) => Math.max(a, b));
    return texts.map((text, line) => {
      const gap = " ".repeat(widest - (widths[line] ?? 0));
      return align === "left" ? text + gap : gap + text;
    });
  });
  const lines = Array.from({ length: rows.length + 1 }, (_, line) => padded.map((texts) => texts[line]).join("  "));
  console.log(lines.join("\n"));
}

export function usageColumns<Row>(usageOf: (row: Row) => UsageTotals | null): Column<Row>[] {
  const count = (key: keyof UsageTotals) => (row: Row) => formatCount(usageOf(row)?.[key] ?? null);
  return [
    ["Input", count("input")],
    ["Cache read", count("cacheRead")],
    ["Cache write", count("cacheWrite")],
    ["Output", count("output")],
  ];
}
