import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { CasingCache } from "drizzle-orm/casing";
import type { PgTable } from "drizzle-orm/pg-core";
import { comparisonSteps, comparisonTraces } from "@/db/schema/comparisons";
import { reports } from "@/db/schema/reports";
import { traces } from "@/db/schema/traces";
import type { Filter } from "@/lib/reports/review/report";
import { getComparison } from "@/lib/server/services/comparisons/get";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { enqueueReport } from "@/lib/server/services/report-store/lifecycle";
import { getReview } from "@/lib/server/services/reviews/get";
import { startReview } from "@/lib/server/services/reviews/start";
import type { Context } from "@/lib/server/services/service";
import { uploadFile } from "@/lib/server/services/traces/upload";

const SPECS = ["window:steps=20,every=10", "mask:keep=10,every=25"];

export function filesIn(folder: string): { name: string; bytes: Buffer }[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.jsonl(\.gz)?$/.test(name))
    .map((name) => ({ name, bytes: readFileSync(path.join(folder, name)) }));
}

async function whenDone<Row extends { status: string; error: string | null }>(get: () => Promise<Row>) {
  for (; ; await sleep(200)) {
    const row = await get();
    if (row.status === "done") return row;
    if (row.status !== "running") throw new Error(`A job ended as ${row.status}: ${row.error}`);
  }
}

export async function uploadFolder(context: Context, folder: string): Promise<string[]> {
  const ids = new Set<string>();
  // Each of a session's files makes its trace again, so the largest goes last.
  for (const file of filesIn(folder).sort((a, b) => a.bytes.length - b.bytes.length)) {
    for (const result of await uploadFile(context, file)) {
      if ("error" in result) throw new Error(result.error);
      for (const { id } of result.traces) ids.add(id);
    }
  }
  return [...ids];
}

/** Uploads a folder and compares its traces, with nothing left out. */
export async function uploadAndCompare(context: Context, folder: string) {
  const traceIds = await uploadFolder(context, folder);
  const { id } = await startComparison(context, { traceIds, specs: SPECS });
  await whenDone(() => getComparison(context, { id }));
  return { traceIds, comparisonId: id };
}

export const copyOf = (id: SQL) => sql`overlay(${id}::text placing lpad(to_hex(copy), 8, '0') from 29)::uuid`;

/** Adds copies 1 to `times` - 1 of every row. `changes` gives a column's new value, and can use the number `copy`. */
export function copyRows({ db }: Context, table: PgTable, times: number, changes: Record<string, SQL>) {
  const casing = new CasingCache("snake_case");
  const stored = Object.entries(getTableColumns(table)).filter(([, column]) => !column.generated);
  const names = stored.map(([, column]) => sql.identifier(casing.getColumnCasing(column)));
  const values = stored.map(([key], index) => changes[key] ?? sql`${names[index]}`);
  return db.execute(sql`insert into ${table} (${sql.join(names, sql`, `)})
    select ${sql.join(values, sql`, `)} from generate_series(1, ${times - 1}::int) as copy, ${table}`);
}

/**
 * Multiplies the traces, and the results and steps of their comparison, which a job then concludes again.
 * A copy has its own id, title, project, tags and figures in the list, and shares its original's stored content.
 */
export async function multiply(context: Context, comparisonId: string, originals: number, times: number) {
  const { db } = context;
  await copyRows(context, traces, times, {
    id: copyOf(sql`id`),
    title: sql`title || ' ' || copy`,
    sessionId: sql`gen_random_uuid()`,
    project: sql`'/work/project-' || copy % 12`,
    tags: sql`jsonb_build_object('team', 'team-' || copy % 5, 'build', copy::text)`,
    costUsd: sql`cost_usd * (1 + copy / 1e4)`,
    createdAt: sql`created_at - copy * interval '1 hour'`,
  });
  const position = sql`position + copy * ${originals}::int`;
  await copyRows(context, comparisonTraces, times, { position, traceId: copyOf(sql`trace_id`) });
  await db.transaction(async (tx) => {
    // The keys are right by construction, and checking millions of them would take most of the bench's time.
    await tx.execute(sql`set local session_replication_role = replica`);
    await copyRows({ ...context, db: tx }, comparisonSteps, times, { position });
  });
  await db.execute(sql`analyze`);

  const started = performance.now();
  const size = originals * times;
  await db.update(reports).set({ size, status: "queued" }).where(eq(reports.id, comparisonId));
  await enqueueReport(context, "comparison", { id: comparisonId, size: 1 });
  const { report } = await whenDone(() => getComparison(context, { id: comparisonId }));
  return { steps: report?.strategies[0]?.calls ?? 0, concludingSeconds: (performance.now() - started) / 1e3 };
}

/** The month of the generated logs. */
const MARCH = { from: "2026-03-01", to: "2026-03-31" };

export async function review(context: Context, filter: Filter = {}, period = MARCH) {
  const started = performance.now();
  const { id } = await startReview(context, { ...period, filter });
  const { report } = await whenDone(() => getReview(context, { id }));
  const reviewingSeconds = (performance.now() - started) / 1e3;
  return { reviewId: id, reviewed: report?.traces ?? 0, reviewingSeconds };
}
