import { setImmediate } from "node:timers/promises";
import { and, eq, getTableColumns, inArray, type SQL, sql } from "drizzle-orm";
import { getTableConfig, type PgColumn, type PgTable } from "drizzle-orm/pg-core";
import { connections } from "@/db/schema/connections";
import { conversationBlocks, conversationCalls, conversations } from "@/db/schema/experiments";
import { projects } from "@/db/schema/projects";
import { reports } from "@/db/schema/reports";
import { decisions } from "@/db/schema/reviews";
import { runEpisodes, runTrials } from "@/db/schema/runs";
import { shares } from "@/db/schema/shares";
import { liveTraces, spans } from "@/db/schema/spans";
import { traces, trialResults, unreadFiles } from "@/db/schema/traces";
import { writtenTexts } from "@/db/schema/written";
import type { Cell } from "@/lib/server/tasks/upgrade-tasks";
import type { Context } from "../service";

const BATCH_ROWS = 100;

/** `always`: masked when written even where masking is turned off. */
type Holder = { table: PgTable; names: string[]; always: boolean };

type Holding = <Table extends PgTable>(table: Table, ...names: (keyof Table["_"]["columns"] & string)[]) => Holder;

const ifMasking: Holding = (table, ...names) => ({ table, names, always: false });
const always: Holding = (table, ...names) => ({ table, names, always: true });

/** Every column that can hold a trace's text, apart from the contents of files, logs and versions. */
const HOLDERS = [
  ifMasking(shares, "title", "snapshot"),
  ifMasking(traces, "name", "title", "project", "branch", "loggedTaskId", "attachedTaskId", "tags", "warnings"),
  ifMasking(traces, "loggedRepository", "subscription"),
  ifMasking(projects, "name"),
  ifMasking(reports, "title", "input", "result"),
  ifMasking(decisions, "project"),
  ifMasking(writtenTexts, "json"),
  ifMasking(conversationCalls, "answer"),
  ifMasking(conversationBlocks, "json"),
  always(reports, "reason"),
  always(unreadFiles, "error"),
  always(connections, "lastTest"),
  always(trialResults, "taskId"),
  always(runEpisodes, "taskId", "error"),
  always(runTrials, "trial"),
  always(conversations, "taskId"),
  always(conversationCalls, "excerpt", "flags"),
  always(spans, "content"),
];

function ofWorkspace({ db, workspaceId }: Context, table: PgTable): SQL {
  // A resumed run must read the very replies that it was given. They go when their episode ends.
  if (table === writtenTexts)
    return sql`${eq(writtenTexts.workspaceId, workspaceId)} and ${writtenTexts.runId} is null`;
  if (table !== spans) return sql`${table}.workspace_id = ${workspaceId}`;
  const live = db.select({ id: liveTraces.id }).from(liveTraces).where(eq(liveTraces.workspaceId, workspaceId));
  return inArray(spans.liveTraceId, live);
}

async function maskTable(context: Context, { table, names, always }: Holder, signal: AbortSignal): Promise<void> {
  const { db, threads } = context;
  const primary = getTableConfig(table).primaryKeys[0]?.columns.map(({ name }) => name) ?? ["id"];
  const columns: [string, PgColumn][] = Object.entries(getTableColumns(table));
  const keys = primary.flatMap((name) => columns.filter(([, column]) => column.name === name));
  const texts = columns.filter(([name]) => names.includes(name));
  const order = keys.map(([, column]) => column);
  const keyOf = (row: Record<string, unknown>) => keys.map(([name]) => row[name]);

  for (let after: SQL | undefined; ; await setImmediate()) {
    const rows = await db
      .select(Object.fromEntries([...keys, ...texts]))
      .from(table)
      .where(and(ofWorkspace(context, table), after))
      .orderBy(...order)
      .limit(BATCH_ROWS);
    const last = rows.at(-1);
    if (!last) return;
    after = sql`${order} > ${keyOf(last)}`;
    for (const [name, column] of texts) {
      const cells = rows.map((row) => row[name] as Cell);
      const masked = await threads.run("maskCells", { cells, always }, { signal });
      for (const [index, row] of rows.entries()) {
        if (masked[index] === null) continue;
        // A value that was written meanwhile is already masked.
        const isUnchanged = and(sql`${order} = ${keyOf(row)}`, eq(column, row[name]));
        await db
          .update(table)
          .set({ [name]: masked[index] })
          .where(isUnchanged);
      }
    }
  }
}

export async function maskRows(context: Context, signal: AbortSignal): Promise<void> {
  for (const holder of HOLDERS) await maskTable(context, holder, signal);
}
