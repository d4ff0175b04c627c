import { and, count, eq, max, type SQLWrapper, sql } from "drizzle-orm";
import { projects } from "@/db/schema/projects";
import { traces } from "@/db/schema/traces";
import { defineService } from "../service";

const distinct = (column: SQLWrapper) => sql<string[]>`to_jsonb(array_remove(array_agg(distinct ${column}), null))`;

/** The projects that have real traces, with the remotes and folders that each stands for. */
export const listProjects = defineService({
  role: "viewer",
  run: async ({ db, workspaceId }) =>
    db
      .select({
        ...{ id: projects.id, name: projects.name, traces: count(), lastAt: max(traces.endedAt) },
        ...{ repositories: distinct(traces.repository), folders: distinct(traces.project) },
      })
      .from(projects)
      .innerJoin(traces, eq(traces.projectId, projects.id))
      .where(and(eq(projects.workspaceId, workspaceId), eq(traces.generated, false)))
      .groupBy(projects.id)
      .orderBy(sql`lower(${projects.name})`),
});
