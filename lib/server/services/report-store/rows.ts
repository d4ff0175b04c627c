import { and, eq, getTableColumns, inArray, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { comparisonTraces } from "@/db/schema/comparisons";
import { reports } from "@/db/schema/reports";
import { traces } from "@/db/schema/traces";
import { ACTIVE, REPORT_KINDS, type ReportKind, type ReportState } from "@/lib/reports/header";
import { KINDS, type Stored } from "@/lib/reports/registry";
import { found } from "../error";
import { own } from "../own";
import type { Scope } from "../service";

/** With a kind, a report of any other is not found. */
export const reportKey = z.object({ id: z.uuid(), kind: z.enum(REPORT_KINDS).optional() });
export type ReportKey = z.output<typeof reportKey>;

export function isReport({ workspaceId }: Scope, { id, kind }: ReportKey) {
  return and(eq(reports.workspaceId, workspaceId), eq(reports.id, id), kind && eq(reports.kind, kind));
}

export const isUnderWay = inArray(reports.status, ACTIVE);

export function foundReport<Row>(rows: Row[], { kind }: ReportKey): Row {
  return found(rows, kind ? KINDS[kind].noun : "report");
}

export const traceTitle = sql<string>`coalesce(${traces}.title, ${traces}.name, 'A deleted trace')`;

/** The title that was given, else one from its dearest trace. That is looked up, so that it goes when the trace does. */
const title = sql<string>`coalesce(${reports}.title, (
  select ${traceTitle} || case when ${reports}.size > 1 then ' and ' || ${reports}.size - 1 || ' more' else '' end
  from ${comparisonTraces} left join ${traces} on ${traces}.id = ${comparisonTraces}.trace_id
  where ${comparisonTraces}.comparison_id = ${reports}.id and ${comparisonTraces}.position = 0))`;

const {
  workspaceId: _,
  parentId,
  revision,
  input,
  result,
  createdBy,
  touchedAt,
  ...columns
} = getTableColumns(reports);
export const STATE = { ...columns, title };

export async function loadState(scope: Scope, key: ReportKey): Promise<ReportState> {
  return foundReport(await scope.db.select(STATE).from(reports).where(isReport(scope, key)), key);
}

type PartOf<Kind extends ReportKind> = keyof Stored[Kind]["result"] & string;

export type Loaded<Kind extends ReportKind, Part extends PartOf<Kind> = never> = {
  state: ReportState;
  input: Stored[Kind]["input"];
} & { [Name in Part]: Stored[Kind]["result"][Name] | null };

/** Reports of one kind, newest first. Of the result, which can be large, it reads only the named parts. */
export async function findReports<Kind extends ReportKind, Part extends PartOf<Kind> = never>(
  scope: Scope,
  kind: Kind,
  where: SQL | undefined,
  { parts = [], limit = 100 }: { parts?: Part[]; limit?: number } = {},
): Promise<Loaded<Kind, Part>[]> {
  const result = Object.fromEntries(parts.map((part) => [part, sql`${reports.result} -> ${part}::text`]));
  const rows = await own(scope, reports)
    .select({ state: STATE, input: reports.input, ...result }, eq(reports.kind, kind), where)
    .orderBy(sql`${reports.createdAt} desc`)
    .limit(limit);
  return rows as Loaded<Kind, Part>[];
}

export async function loadReport<Kind extends ReportKind, Part extends PartOf<Kind> = never>(
  scope: Scope,
  kind: Kind,
  id: string,
  ...parts: Part[]
): Promise<Loaded<Kind, Part>> {
  return foundReport(await findReports(scope, kind, eq(reports.id, id), { parts }), { id, kind });
}
