import { and, eq, gte, inArray, isNotNull, lt, not, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { workspaces } from "@/db/schema/auth";
import { reports } from "@/db/schema/reports";
import { runTrials, taskFiles } from "@/db/schema/runs";
import { traces, unreadFiles } from "@/db/schema/traces";
import { writtenTexts } from "@/db/schema/written";
import { REVISION } from "@/lib/engine/trace/revision";
import { log } from "@/lib/server/log";
import { forgetUnusedSpans } from "../otlp/receive";
import { own } from "../own";
import { type Context, defineService } from "../service";
import { cutoffOf, endedBefore, isTeamsWork, isUncleared } from "../text/due";
import { textRuleOf } from "../text/rule";
import { foldTotals } from "../totals/fold";
import { dropUnusedPieces } from "../traces/pieces";
import { UNQUOTED_ERROR } from "../traces/unread";
import { closeConversations } from "./conversations";
import { quotesOfLinks, unquoteLinks } from "./links";
import { clearTrace } from "./trace";

/** An upgrade under way would write back text that it had read before. */
const isNotUpgrading = or(
  gte(traces.revision, REVISION),
  sql`(select upgrade_error from ${workspaces} where id = ${traces}.workspace_id) is not null`,
);

const PASSAGE = String.raw`"(text|detail)": "(?:[^"\\]|\\.)+"`;

/** A paired experiment on traces quotes their reasoning, and names each history after its file. */
async function clearTrials(context: Context, cutoff: SQL): Promise<void> {
  const { trial, runId } = runTrials;
  const isOnTraces = sql`${reports.input} #>> '{plan,source}' = 'traces'`;
  const hasEnded = and(isNotNull(reports.finishedAt), lt(reports.createdAt, cutoff));
  const runs = own(context, reports).select({ id: reports.id }, isOnTraces, hasEnded);
  // One that stopped short has kept its sampled steps and its replies, to go on from.
  const files = own(context, reports).select(
    { id: sql`(${reports.input} ->> 'taskFileId')::uuid` },
    isOnTraces,
    hasEnded,
  );
  await own(context, taskFiles).delete(inArray(taskFiles.id, files));
  await own(context, writtenTexts).delete(inArray(writtenTexts.runId, runs));
  const emptied = sql`regexp_replace(${trial}::text, ${PASSAGE}, ${String.raw`"\1": ""`}, 'g')::jsonb`;
  await own(context, runTrials).update(and(inArray(runId, runs), sql`${trial}::text ~ ${PASSAGE}`), {
    trial: sql`${emptied} || jsonb_build_object('name', 'History ' || (${runTrials.seed} + 1))`,
  });
}

/** What was made from traces and is kept apart from them. */
async function clearCopies(context: Context, cutoff: SQL): Promise<void> {
  const cleared = own(context, traces).select({ id: traces.id }, not(isUncleared));
  await own(context, writtenTexts).delete(inArray(writtenTexts.traceId, cleared));
  await closeConversations(context, cutoff);
  await forgetUnusedSpans(context);

  const isQuoting = and(eq(unreadFiles.status, "failed"), lt(unreadFiles.createdAt, cutoff));
  await own(context, unreadFiles).update(isQuoting, { error: UNQUOTED_ERROR });
  await clearTrials(context, cutoff);
}

/** Deletes the text that is past the workspace's rule. Each step commits by itself, so it can stop anywhere. */
export const deleteDueText = defineService({
  role: "owner",
  input: z.object({ signal: z.instanceof(AbortSignal) }),
  async run(context, { signal }) {
    const first = cutoffOf(await textRuleOf(context));
    if (!first) return;
    const dueUnder = (cutoff: SQL, id?: string) =>
      own(context, traces).select({ id: traces.id }, id, isTeamsWork, isUncleared, isNotUpgrading, endedBefore(cutoff));
    await unquoteLinks(context, { madeBefore: first });
    const quotes = await quotesOfLinks(context);

    const failures: unknown[] = [];
    for (const { id } of await dueUnder(first).orderBy(traces.createdAt)) {
      signal.throwIfAborted();
      // An owner who takes a mistaken rule back stops it here.
      const { hashKey, ...rule } = await textRuleOf(context);
      const cutoff = cutoffOf(rule);
      if (!cutoff || (await dueUnder(cutoff, id)).length === 0) continue;
      await clearTrace(context, id, { hashKey, quotes, signal }).catch((err) => {
        signal.throwIfAborted();
        log.error({ err, traceId: id }, "A trace's text could not be deleted");
        failures.push(err);
      });
    }
    const last = cutoffOf(await textRuleOf(context));
    if (last) await clearCopies(context, last);
    await dropUnusedPieces(context);
    // Until they are folded, the totals hold the tags that went with the text.
    await foldTotals(context, { signal });
    if (failures.length > 0) throw failures[0];
  },
});
