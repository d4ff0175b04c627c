import { and, eq, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { storableText } from "@/db/columns";
import { traces } from "@/db/schema/traces";
import { EPISODE_FORMAT } from "@/lib/trace/episode";

const filterText = z.string().transform(storableText).catch("");

export const traceFilter = z.object({
  q: filterText,
  format: filterText,
  /** As `key=value`. */
  tag: filterText,
  /** A user's id. */
  person: filterText,
});

/** The id of the user whom a trace belongs to. */
export const personOf = sql<string | null>`coalesce(${traces.personId}, ${traces.uploadedBy})`;

/** Each tag is `key=value`. */
export function hasTags(tags: readonly string[]) {
  return and(
    ...tags.map(
      (tag) =>
        sql`exists (select from jsonb_each_text(${traces.tags}) where key || '=' || value = ${storableText(tag)})`,
    ),
  );
}

export function matching(workspaceId: string, { q, format, tag, person }: z.output<typeof traceFilter>) {
  const { title, name, project, branch, taskId, sessionId, models, tags } = traces;
  const searched = sql`lower(concat_ws(' ', ${title}, ${name}, ${project}, ${branch}, ${taskId}, ${sessionId}, ${models}, ${tags}))`;
  return and(
    eq(traces.workspaceId, workspaceId),
    ...(q.match(/\S+/g) ?? []).map((word) => sql`strpos(${searched}, lower(${word})) > 0`),
    // One run has hundreds of episodes, so they are listed only when asked for.
    format ? eq(traces.format, format) : ne(traces.format, EPISODE_FORMAT.id),
    hasTags(tag ? [tag] : []),
    person ? eq(personOf, person) : undefined,
  );
}
