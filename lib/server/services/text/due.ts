import { type SQL, sql } from "drizzle-orm";
import { workspaces } from "@/db/schema/auth";
import { textRules } from "@/db/schema/text-rules";
import { traces, traceVersions } from "@/db/schema/traces";
import { EPISODE_FORMAT } from "@/lib/engine/trace/episode";

export type TextRule = Pick<typeof textRules.$inferSelect, "figuresOnly" | "textDays">;

/** Text from before this is deleted. Null where it is kept. */
export function cutoffOf({ figuresOnly, textDays }: TextRule): SQL | null {
  if (figuresOnly) return sql`'infinity'::timestamptz`;
  return textDays === null ? null : sql`now() - make_interval(days => ${textDays})`;
}

export const hasCutoff = sql`exists (select from ${textRules} where ${textRules.workspaceId} = ${workspaces.id}
  and (${textRules.figuresOnly} or ${textRules.textDays} is not null))`;

/** Sample data and the Lab's episodes are nobody's conversations. */
export const isTeamsWork = sql`not ${traces.generated} and ${traces.format} <> ${EPISODE_FORMAT.id}`;

export const isUncleared = sql`${traces.clearedVersionId} is distinct from ${traces.versionId}`;

export const holdsText = sql`${traces.keptText} in ('all', 'some')`;

/** A log's clock can say anything, so no conversation counts as having ended after its newest copy arrived. */
export const endedBefore = (cutoff: SQL) => sql`least(
  coalesce(${traces.endedAt}, ${traces}.created_at),
  (select version.created_at from ${traceVersions} as version where version.id = ${traces}.version_id)) < ${cutoff}`;
