import { and, count, eq, isNotNull, isNull, ne, not, or, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { projectKeys, projects } from "@/db/schema/projects";
import { traces } from "@/db/schema/traces";
import { groupBy } from "@/lib/engine/lists";
import { fingerprint } from "@/lib/engine/trace/call-keys";
import { projectsOf, type Site } from "@/lib/engine/trace/projects";
import { markMerged } from "../merged";
import { own } from "../own";
import type { Scope } from "../service";

const hasBranch = sql<boolean>`coalesce(${traces.branch}, '') not in ('', 'HEAD')`;
const SITE = { path: traces.project, repository: traces.repository, hasBranch };
const ASSIGNED = { projectKey: traces.projectKey, projectId: traces.projectId };

/** Sample data must neither join a real project nor decide one. */
type Place = Site & { generated: boolean };

const holds = (column: PgColumn, value: string | null) => (value === null ? isNull(column) : eq(column, value));

function isAt({ path, repository, generated, ...site }: Place): SQL | undefined {
  const branched = site.hasBranch ? hasBranch : not(hasBranch);
  return and(holds(SITE.path, path), holds(SITE.repository, repository), branched, eq(traces.generated, generated));
}

export async function joinProjects(turn: Scope, id: string, intoId: string): Promise<void> {
  await markMerged(turn, projects, "project", { id, intoId });
  await own(turn, projectKeys).update(eq(projectKeys.projectId, id), { projectId: intoId });
  await own(turn, traces).update(eq(traces.projectId, id), { projectId: intoId });
}

/** A group that is gone, as a folder's is once its remote is known, leaves its project to where most of it went. */
async function inherit(turn: Scope, oldKey: string, key: string): Promise<void> {
  const table = own(turn, projectKeys);
  const [old, heir] = [await table.find(eq(projectKeys.key, oldKey)), await table.find(eq(projectKeys.key, key))];
  if (!old) return;
  await table.delete(eq(projectKeys.key, oldKey));
  if (!heir) return table.put({ key, projectId: old.projectId }, projectKeys.key);
  if (heir.projectId === old.projectId) return;
  const { isNamed } = await own(turn, projects).load(old.projectId, "project");
  await (isNamed
    ? joinProjects(turn, heir.projectId, old.projectId)
    : joinProjects(turn, old.projectId, heir.projectId));
}

/** One new place can change what others belong to, so all are grouped again, as `inspect` would group them. */
async function regroup(turn: Scope, generated: boolean): Promise<void> {
  const sites = await own(turn, traces)
    .select(
      { ...SITE, oldKey: traces.projectKey, traces: count() },
      eq(traces.generated, generated),
      or(isNotNull(SITE.path), isNotNull(SITE.repository), isNotNull(traces.projectKey)),
    )
    .groupBy(SITE.path, SITE.repository, hasBranch, traces.projectKey);
  const found = projectsOf(sites);
  const placed = sites.map((site, index) => {
    const project = found[index];
    return { ...site, generated, name: project?.name, key: project ? fingerprint(project.key, generated) : null };
  });
  const groups = groupBy(placed, ({ key }) => key);
  const moved = placed.filter(({ key, oldKey }) => key !== oldKey).sort((a, b) => b.traces - a.traces);
  for (const { key, oldKey } of moved) if (key && oldKey && !groups.has(oldKey)) await inherit(turn, oldKey, key);

  const known = await turn.db
    .select({ key: projectKeys.key, id: projects.id, name: projects.name, isNamed: projects.isNamed })
    .from(projectKeys)
    .innerJoin(projects, eq(projects.id, projectKeys.projectId))
    .where(eq(projectKeys.workspaceId, turn.workspaceId));
  const byKey = new Map(known.map((project) => [project.key, project]));
  for (const [key, [{ name = "" } = {}]] of groups) {
    if (key === null) continue;
    const project = byKey.get(key);
    if (project && !project.isNamed && project.name !== name) await own(turn, projects).update(project.id, { name });
    if (project) continue;
    const { id } = await own(turn, projects).add({ name });
    await own(turn, projectKeys).put({ key, projectId: id }, projectKeys.key);
    byKey.set(key, { key, id, name, isNamed: false });
  }
  for (const { key, ...place } of moved) {
    await own(turn, traces).update(isAt(place), { projectKey: key, projectId: byKey.get(key ?? "")?.id ?? null });
  }
}

/** Puts a trace in its project. Call it in a turn, whenever its folder, branch or remote may have changed. */
export async function assignProject(turn: Scope, traceId: string): Promise<void> {
  const table = own(turn, traces);
  const [trace] = await table.select({ ...SITE, ...ASSIGNED, generated: traces.generated }, traceId);
  if (!trace || !(trace.path || trace.repository || trace.projectKey)) return;
  const others = and(isAt(trace), ne(traces.id, traceId), isNotNull(traces.projectKey));
  const [neighbour] = await table.select(ASSIGNED, others).limit(1);
  if (!neighbour || (trace.projectKey && trace.projectKey !== neighbour.projectKey))
    await regroup(turn, trace.generated);
  else if (!trace.projectKey) await table.update(traceId, neighbour);
}
