import { z } from "zod";
import { CHOICES } from "@/lib/engine/plan/lever";
import type { Row, Sheets } from "@/lib/reports/define";
import { EXPORT_EXTRAS } from "@/lib/reports/share/extras";
import { csvStream } from "./csv";

export const exportQuery = z.object({
  format: z
    .enum(["csv", "steps", "plan", "json", "markdown"])
    .describe("csv is the summary, steps a CSV row for each step, and plan one for each item of a plan."),
  floor: z.coerce
    .number()
    .int()
    .min(50)
    .max(100)
    .optional()
    .describe("The minimum facts kept, in percent. 95 unless given. A plan gives the boldest choice that meets it."),
  choice: z
    .enum(CHOICES)
    .optional()
    .describe("Which of a plan's choices: balanced unless given. It overrides `floor`."),
  with: z
    .string()
    .transform((list) => list.split(",").filter(Boolean))
    .pipe(z.array(z.enum(EXPORT_EXTRAS)))
    .optional()
    .describe("Adds `people` (their names), `rates` (per token, and the discount), or `people,rates`."),
});

export type Format = z.output<typeof exportQuery>["format"];

export interface Exportable extends Sheets {
  /** The start of the file's name. */
  name: string;
  rows(): AsyncIterable<Row[]> | Row[][];
}

const csvOf = (rows: Row[]) => csvStream([...new Set(rows.flatMap(Object.keys))], [rows]);

const FILES = {
  csv: {
    suffix: ".csv",
    type: "text/csv",
    body: ({ summary }: Exportable) => csvOf(summary),
  },
  steps: {
    suffix: "-steps.csv",
    type: "text/csv",
    body: ({ columns, rows }: Exportable) => csvStream(columns, rows()),
  },
  plan: { suffix: "-plan.csv", type: "text/csv", body: ({ plan = [] }: Exportable) => csvOf(plan) },
  json: { suffix: ".json", type: "application/json", body: ({ json }: Exportable) => JSON.stringify(json, null, 2) },
  markdown: { suffix: ".md", type: "text/markdown", body: ({ markdown }: Exportable) => markdown() },
};

export const EXPORT_TYPES = [...new Set(Object.values(FILES).map(({ type }) => type))];

export function download(source: Exportable, format: Format): Response {
  const { suffix, type, body } = FILES[format];
  return attachment(body(source), `${type}; charset=utf-8`, source.name + suffix);
}

export function attachment(body: BodyInit, type: string, name: string): Response {
  const headers = { "content-type": type, "content-disposition": `attachment; filename="${name}"` };
  return new Response(body, { headers });
}
