import { and, eq, gte, isNull, lt, ne, or, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { z } from "zod";
import { storableText } from "@/db/columns";
import { identities, people } from "@/db/schema/people";
import { projects } from "@/db/schema/projects";
import { traceSpend } from "@/db/schema/spend";
import type { spendTotals, traceTotals } from "@/db/schema/totals";
import { traces } from "@/db/schema/traces";
import { addDays, isTimeZone, startOfDay } from "@/lib/engine/calendar";
import { EPISODE_FORMAT } from "@/lib/engine/trace/episode";
import { tagLabel } from "@/lib/gateway/marks";
import { dayInput } from "@/lib/reports/inputs";
import { currentId } from "../merged";

const filterText = z.string().transform(storableText).catch("");
const filterDay = dayInput.catch("");

export const traceFilter = z.object({
  q: filterText,
  format: filterText,
  /** As `key=value`. */
  tag: filterText,
  /** These three are ids, or `NONE`. */
  person: filterText,
  team: filterText,
  project: filterText,
  /** A trace has a call of this model on one of these days, which are in UTC without a time zone. */
  model: filterText,
  from: filterDay,
  to: filterDay,
  timeZone: z.string().refine(isTimeZone).catch(""),
});

type Filter = z.output<typeof traceFilter>;

/** Asks for what has no person, no team or no project. */
const NONE = "none";

type Owned = Partial<Record<"person" | "team" | "project", string>>;

/** A member's user id names their person too, as it does in older reviews and addresses. */
export function isPerson(column: PgColumn, id: string): SQL {
  const ofMember = sql`select person_id from ${identities} where kind = 'member' and value = ${id}`;
  return sql`(${column} = ${currentId(people, id)} or ${column} in (${ofMember}))`;
}

export function isOfPeople(column: PgColumn, { person, team }: Owned) {
  const inTeam = (which: SQL) => sql`${column} in (select id from ${people} where team_id::text ${which})`;
  const isOfTeam = team === NONE ? or(isNull(column), inTeam(sql`is null`)) : inTeam(sql`= ${team}`);
  return and(
    person ? (person === NONE ? isNull(column) : isPerson(column, person)) : undefined,
    team ? isOfTeam : undefined,
  );
}

/** The traces, or totals that say as much of whose they are. */
type Owning = typeof traces | typeof traceTotals | typeof spendTotals;

/** By its id or its name. A logged folder names its own traces, as it does in older reviews. */
function isOfProject(project: string, table: Owning) {
  if (project === NONE) return isNull(table.projectId);
  const isNamed = sql`${table.projectId} in (select id from ${projects} where name = ${project})`;
  const isInFolder = table === traces ? eq(traces.project, project) : undefined;
  return or(eq(table.projectId, currentId(projects, project)), isNamed, isInFolder);
}

export function ownedBy({ project, ...who }: Owned, table: Owning = traces) {
  return and(isOfPeople(table.personId, who), project ? isOfProject(project, table) : undefined);
}

/** Each tag is `key=value`. */
export function hasTags(tags: readonly string[], table: Owning = traces) {
  return and(...tags.map((tag) => hasTag(storableText(tag), table)));
}

/** Containment is several times faster, but needs to know where the key ends. */
function hasTag(tag: string, { tags }: Owning) {
  const parts = tag.split("=");
  return parts.length === 2
    ? sql`${tags} @> ${JSON.stringify(Object.fromEntries([parts]))}::text::jsonb`
    : sql`exists (select from jsonb_each_text(${tags}) where key || '=' || value = ${tag})`;
}

/** The search text holds tags as JSON, so one that is typed as it is shown has to be looked for among them. */
function mentions(word: string) {
  const isIn = (text: SQL | PgColumn) => sql`strpos(${text}, lower(${word})) > 0`;
  const inTags = sql`exists (select from jsonb_each_text(${traces.tags}) where ${isIn(sql`lower(key || '=' || value)`)})`;
  if (word.toLowerCase() === tagLabel("arm=").trim())
    return or(isIn(traces.searchText), sql`jsonb_exists(${traces.tags}, 'arm')`);
  return or(isIn(traces.searchText), /[="\\]/.test(word) ? inTags : undefined);
}

/** As the spend counts them, so a trace that began before the first day is among them. */
function hasCalls(workspaceId: string, { model, from, to, timeZone }: Filter) {
  const midnight = (day: string) => new Date(startOfDay(day, timeZone || undefined));
  const which = and(
    model ? eq(traceSpend.model, model) : undefined,
    from ? gte(traceSpend.at, midnight(from)) : undefined,
    to ? lt(traceSpend.at, midnight(addDays(to, 1))) : undefined,
  );
  // The index of days begins with the workspace.
  const isOwn = and(eq(traceSpend.workspaceId, workspaceId), eq(traceSpend.traceId, traces.id));
  return which && sql`exists (select from ${traceSpend} where ${isOwn} and ${which})`;
}

/** Totals can be asked only for a filter that has no text, model or day, and names no folder. */
export function matching(workspaceId: string, filter: Filter, table: Owning = traces) {
  const { q, format, tag } = filter;
  return and(
    eq(table.workspaceId, workspaceId),
    hasCalls(workspaceId, filter),
    ...(q.match(/\S+/g) ?? []).map(mentions),
    // One run has hundreds of episodes, so they are listed only when asked for.
    format ? eq(table.format, format) : ne(table.format, EPISODE_FORMAT.id),
    hasTags(tag ? [tag] : [], table),
    ownedBy(filter, table),
  );
}
