import { and, eq, lt, notExists, or, sql } from "drizzle-orm";
import { z } from "zod";
import { workspaces } from "@/db/schema/auth";
import { reports } from "@/db/schema/reports";
import { taskFiles } from "@/db/schema/runs";
import { own } from "../own";
import { isUnderWay } from "../report-store/rows";
import { byId, type Context, defineService, namedFile } from "../service";

const UNUSED_FOR_MS = 24 * 60 * 60 * 1000;

/** Deletes this file, and any that was sent a day ago, unless a run is still playing it. */
export async function dropTaskFiles(context: Context, id: string | null): Promise<void> {
  const playing = context.db
    .select({ id: reports.id })
    .from(reports)
    .where(and(isUnderWay, sql`${reports.input} ->> 'taskFileId' = ${taskFiles.id}::text`));
  const isOld = lt(taskFiles.createdAt, new Date(Date.now() - UNUSED_FOR_MS));
  await own(context, taskFiles).delete(id ? or(isOld, eq(taskFiles.id, id)) : isOld, notExists(playing));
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
