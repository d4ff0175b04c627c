import { and, eq, gt, inArray, lt, notExists, or, sql } from "drizzle-orm";
import { z } from "zod";
import { workspaces } from "@/db/schema/auth";
import { reports } from "@/db/schema/reports";
import { taskFiles } from "@/db/schema/runs";
import { writtenTexts } from "@/db/schema/written";
import { own } from "../own";
import { isUnderWay } from "../report-store/rows";
import { byId, type Context, defineService, namedFile } from "../service";

const UNUSED_FOR_MS = 24 * 60 * 60 * 1000;

const namesFile = sql`${reports.input} ->> 'taskFileId' = ${taskFiles.id}::text`;

/** A run that stopped short cannot go on without its file, and the replies that it kept for that may quote it. */
async function dropStrandedReplies(context: Context): Promise<void> {
  const hasLostFile = and(
    sql`${reports.input} ->> 'taskFileId' is not null`,
    notExists(own(context, taskFiles).select({ id: taskFiles.id }, namesFile)),
  );
  const runs = own(context, reports).select({ id: reports.id }, eq(reports.kind, "run"), hasLostFile);
  await own(context, writtenTexts).delete(inArray(writtenTexts.runId, runs));
}

/** Deletes this file, and any that was sent a day ago, unless a run is playing it or stopped short within a day. */
export async function dropTaskFiles(context: Context, id: string | null): Promise<void> {
  const dayAgo = new Date(Date.now() - UNUSED_FOR_MS);
  const mayGoOn = and(sql`${reports.result} -> 'unfinished' is not null`, gt(reports.finishedAt, dayAgo));
  const playing = own(context, reports).select({ id: reports.id }, or(isUnderWay, mayGoOn), namesFile);
  const isOld = lt(taskFiles.createdAt, dayAgo);
  await own(context, taskFiles).delete(id ? or(isOld, eq(taskFiles.id, id)) : isOld, notExists(playing));
  await dropStrandedReplies(context);
}

export const hasTaskFiles = sql`exists (select from ${taskFiles} where ${taskFiles.workspaceId} = ${workspaces.id})`;

export const deleteDueTaskFiles = defineService({ role: "owner", run: (context) => dropTaskFiles(context, null) });

/** For a file that was taken out of the form before any run used it. */
export const discardTaskFile = defineService({
  role: "member",
  input: byId,
  run: (context, { id }) => dropTaskFiles(context, id),
});

export type SavedTaskFile = Awaited<ReturnType<typeof saveTaskFile>>;

/** Keeps a file or a zip of tasks for a run, and says how many can be played and which cannot. */
export const saveTaskFile = defineService({
  role: "member",
  input: namedFile.extend({ environment: z.string(), keepSecrets: z.boolean().default(false) }),
  async run(context, { name, bytes, ...asked }) {
    const { masked, ...tasks } = await context.threads.run("checkTaskFile", { ...asked, file: { name, bytes } });
    const { id } = await own(context, taskFiles).add({ name, content: masked?.bytes ?? bytes });
    return { id, name, ...tasks, maskedSecrets: masked?.secrets ?? 0 };
  },
});
