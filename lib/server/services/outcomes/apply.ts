import { and, ne, sql } from "drizzle-orm";
import { storableJson } from "@/db/columns";
import { experiments } from "@/db/schema/experiments";
import { traces } from "@/db/schema/traces";
import { formatCount } from "@/lib/engine/format";
import { type Candidate, needsOpenings } from "@/lib/engine/importers/outcomes/match";
import type { OutcomeRow } from "@/lib/engine/importers/outcomes/rows";
import { EPISODE_FORMAT } from "@/lib/engine/trace/episode";
import { EXPERIMENT_ID } from "@/lib/gateway/marks";
import { ServiceError } from "../error";
import { own } from "../own";
import type { Context } from "../service";
import { hasTags } from "../traces/filter";
import { loadTraceVersion } from "../traces/load-version";
import { coverageOf } from "../traces/select";

const MAX_ROWS = 100_000;
/** Matching by text or response id reads every trace while the user waits. */
const MAX_OPENED = 2_000;
const MAX_LISTED = 200;
const MAX_TASK_ID_CHARS = 500;

interface Scope {
  tags: string[];
  latest: boolean;
}

/** A run grades its own episodes. */
const isInScope = (tags: string[]) => and(ne(traces.format, EPISODE_FORMAT.id), hasTags(tags));

/** A gateway test's name means the test that has it now, and not a deleted one whose traces remain. */
async function meantTests(context: Context, rows: OutcomeRow[], tags: string[]) {
  const tests = await own(context, experiments).select({ id: experiments.id, name: experiments.name });
  if (tags.some((tag) => tag.startsWith(`${EXPERIMENT_ID}=`))) return { rows, tags };
  const meant = tests.filter(({ name }) => tags.includes(`experiment=${name}`));
  return {
    tags: [...tags, ...meant.map(({ id }) => `${EXPERIMENT_ID}=${id}`)],
    rows: rows.map((row) => {
      const test = tests.find(({ name }) => name === row.tags?.experiment);
      return test ? { ...row, tags: { ...row.tags, [EXPERIMENT_ID]: test.id } } : row;
    }),
  };
}

async function candidatesFor(context: Context, rows: OutcomeRow[], scope: Scope): Promise<Candidate[]> {
  const { id, versionId, sessionId, taskId, tags } = traces;
  const listed = await own(context, traces)
    .select({ id, versionId, sessionId, taskId, tags }, isInScope(scope.tags))
    .orderBy(sql`coalesce(${traces.startedAt}, ${traces.createdAt})`, id);
  if (listed.length === 0 && scope.tags.length > 0)
    throw new ServiceError("invalid", `No trace is tagged ${scope.tags.join(" and ")}.`);
  if (!rows.some(needsOpenings)) return listed;
  if (listed.length > MAX_OPENED)
    throw new ServiceError(
      "too-large",
      `Matching by text or response id reads up to ${formatCount(MAX_OPENED)} traces. Narrow them with a tag.`,
    );
  const candidates: Candidate[] = [];
  for (const trace of listed) {
    const packed = await loadTraceVersion(context, trace);
    candidates.push({ ...trace, ...(await context.threads.run("openingOfPacked", { packed })) });
  }
  return candidates;
}

/** Attaches what matches, in one statement, and says what did not. `ofOneArm` rows come from a SWE-bench report. */
export async function applyRows(context: Context, rows: OutcomeRow[], scope: Scope & { ofOneArm?: boolean }) {
  const { db, threads } = context;
  if (rows.length > MAX_ROWS)
    throw new ServiceError("too-large", `Attach at most ${formatCount(MAX_ROWS)} rows at once.`);
  const tooLong = rows.find(({ taskId }) => taskId && taskId.length > MAX_TASK_ID_CHARS);
  if (tooLong)
    throw new ServiceError("invalid", `The task id at ${tooLong.where} is over ${MAX_TASK_ID_CHARS} characters.`);
  const meant = await meantTests(context, rows, scope.tags);
  const candidates = await candidatesFor(context, rows, { ...scope, tags: meant.tags });
  const { attachments, arms, unmatched, ...counts } = await threads.run("matchOutcomes", {
    rows: meant.rows,
    candidates,
    latest: scope.latest,
  });
  if (scope.ofOneArm && scope.tags.length === 0 && arms > 1)
    throw new ServiceError(
      "invalid",
      "A SWE-bench report belongs to one variant, and its tasks are in several. Choose the variant by its tag.",
    );

  await db.execute(sql`
    update ${traces} set
      attached_task_id = case when jsonb_exists(given, 'taskId') then given ->> 'taskId' else attached_task_id end,
      attached_outcome = case when jsonb_exists(given, 'outcome') then (given ->> 'outcome')::float8 else attached_outcome end
    from jsonb_array_elements(${storableJson(attachments)}::text::jsonb) as given
    where ${traces.id} = (given ->> 'id')::uuid`);
  return {
    rows: { ...counts, total: rows.length, unmatched: unmatched.length },
    attached: {
      taskIds: attachments.filter(({ taskId }) => taskId != null).length,
      outcomes: attachments.filter(({ outcome }) => outcome != null).length,
      solved: attachments.filter(({ outcome }) => outcome === 1).length,
    },
    coverage: await coverageOf(context, isInScope(meant.tags)),
    unmatched: unmatched.slice(0, MAX_LISTED),
  };
}
