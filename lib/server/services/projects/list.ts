import { eq, not, type SQL, sql } from "drizzle-orm";
import { projects } from "@/db/schema/projects";
import { traceTotals } from "@/db/schema/totals";
import { SITE_HASH, traces } from "@/db/schema/traces";
import { own } from "../own";
import { defineService } from "../service";
import { hasTraces, traceCount } from "../trace-totals";

const firstSite = (which: SQL) => sql`(select ${SITE_HASH} as hash, project, repository, ended_at from ${traces}
  where project_id = ${projects.id} and not generated and ${which} order by 1, ended_at desc nulls last limit 1)`;

/** A project's latest trace at each folder and remote. It steps through the index from one to the next. */
const SITES = sql`(with recursive site as (${firstSite(sql`true`)}
  union all select next.* from site, lateral ${firstSite(sql`${SITE_HASH} > site.hash`)} as next)
  select * from site) as site`;

const distinct = (column: SQL) => sql<string[]>`to_jsonb(array_remove(array_agg(distinct ${column}), null))`;

/** The projects that have real traces, with the remotes and folders that each stands for. */
export const listProjects = defineService({
  role: "viewer",
  async run(context) {
    const counted = own(context, traceTotals)
      .select({ projectId: traceTotals.projectId, traces: traceCount.as("trace_count") }, not(traceTotals.generated))
      .groupBy(traceTotals.projectId)
      .having(hasTraces)
      .as("counted");
    return context.db
      .select({
        ...{ id: projects.id, name: projects.name, traces: counted.traces },
        lastAt: sql`max(site.ended_at)`.mapWith(traces.endedAt) as SQL<Date | null>,
        ...{ repositories: distinct(sql`site.repository`), folders: distinct(sql`site.project`) },
      })
      .from(projects)
      .innerJoin(counted, eq(counted.projectId, projects.id))
      .crossJoinLateral(SITES)
      .groupBy(projects.id, sql`${counted.traces}`)
      .orderBy(sql`lower(${projects.name})`);
  },
});
