import { randomUUID } from "node:crypto";
import { type SQL, sql } from "drizzle-orm";
import { rowsOf } from "@/db/raw";
import { people, teams } from "@/db/schema/people";
import { projects } from "@/db/schema/projects";
import { traceSpend } from "@/db/schema/spend";
import { traces } from "@/db/schema/traces";
import { own } from "@/lib/server/services/own";
import type { Context } from "@/lib/server/services/service";
import { foldTotals } from "@/lib/server/services/totals/fold";
import { listTraces } from "@/lib/server/services/traces/list";
import { setTimeZone } from "@/lib/server/services/workspaces/time-zone";
import { copyOf, copyRows, uploadFolder } from "./pages-seed";

const [PEOPLE, TEAMS, PROJECTS, DAYS] = [20, 4, 12, 365];
/** Its working day runs over UTC's midnight, which is the harder case for daily totals. */
const TIME_ZONE = "America/Los_Angeles";

export const MULTIPLIED =
  `Traces' rows and their spend were copied to random days of the last ${DAYS}, in ${TIME_ZONE}, and to ${PEOPLE} people ` +
  `who each work on 2 of ${PROJECTS} projects, under a tag with 2 values. Their content, logs and call keys were not ` +
  "copied, and there are no reports, budgets or changes.";

/** The same number below `limit` for the same trace, copy and purpose. */
const draw = (id: SQL, purpose: string, limit: number) =>
  sql`((hashtext(${id}::text || copy || ${purpose}::text) & 2147483647) % ${limit}::int)`;

const oneOf = (rows: { id: string }[], index: SQL) =>
  sql`(string_to_array(${rows.map(({ id }) => id).join()}, ',')::uuid[])[1 + ${index}]`;

const named = (noun: string, length: number) =>
  Array.from({ length }, (_, index) => ({ id: randomUUID(), name: `${noun}-${index}` }));

async function sizeOf(context: Context) {
  const { totals, pages } = await listTraces(context, {});
  return { traces: totals.matching, steps: totals.calls ?? 0, pages };
}

/** The bytes of each table that holds a megabyte or more, and of its indexes. */
const tableSizes = ({ db }: Context) =>
  rowsOf<{ name: string; rows: number; indexes: number }>(
    db,
    sql`select relname as name, pg_table_size(oid)::float8 as rows, pg_indexes_size(oid)::float8 as indexes from pg_class
      where relnamespace = 'public'::regnamespace and relkind = 'r' and pg_total_relation_size(oid) > 1e6 order by 2 desc`,
  );

/** Imports a folder, and copies its traces over a team's year until they have about so many steps. */
export async function seedYear(context: Context, folder: string, steps: number) {
  await setTimeZone(context, { timeZone: TIME_ZONE });
  const started = performance.now();
  await uploadFolder(context, folder);
  const seconds = (performance.now() - started) / 1e3;
  const imported = { seconds, ...(await sizeOf(context)), tables: await tableSizes(context) };

  const [groups, persons, repositories] = [named("team", TEAMS), named("person", PEOPLE), named("project", PROJECTS)];
  await own(context, teams).addNew(groups);
  await own(context, people).addNew(persons.map((row, index) => ({ ...row, teamId: groups[index % TEAMS]?.id })));
  await own(context, projects).addNew(repositories);

  const [id, times] = [sql`id`, Math.round(steps / imported.steps)];
  const shift = sql`(current_date - 1 - ended_at::date - ${draw(id, "day", DAYS)}) * interval '24 hours'`;
  const person = draw(id, "person", PEOPLE);
  const project = sql`(${person} + ${draw(id, "project", 2)}) % ${PROJECTS}::int`;
  await copyRows(context, traces, times, {
    ...{ id: copyOf(id), sessionId: sql`gen_random_uuid()`, title: sql`title || ' ' || copy` },
    ...{ startedAt: sql`started_at + ${shift}`, endedAt: sql`ended_at + ${shift}` },
    createdAt: sql`coalesce(ended_at + ${shift}, created_at)`,
    ...{ sentPersonId: oneOf(persons, person), projectId: oneOf(repositories, project) },
    project: sql`'/work/project-' || ${project}`,
    tags: sql`tags || jsonb_build_object('work', (array['feature', 'fix'])[1 + ${draw(id, "tag", 2)}])`,
  });
  await context.db.execute(sql`analyze ${traces}`);
  await copyRows(context, traceSpend, times, {
    traceId: copyOf(sql`trace_id`),
    at: sql`at + (select ${shift} from ${traces} where id = trace_id)`,
  });
  await foldTotals(context, {});
  await context.db.execute(sql`vacuum analyze`);
  return { imported, ...(await sizeOf(context)), tables: await tableSizes(context), personId: persons[0]?.id };
}
