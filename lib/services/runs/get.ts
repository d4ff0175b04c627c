import { eq } from "drizzle-orm";
import { z } from "zod";
import { runEpisodes, runs } from "@/db/schema/runs";
import { found } from "../error";
import { defineService } from "../service";
import { isRun } from "./rows";

export type Run = Awaited<ReturnType<typeof getRun>>;

export const getRun = defineService({
  role: "viewer",
  input: z.object({ id: z.uuid() }),
  async run(context, { id }) {
    const { db } = context;
    const run = found(await db.select().from(runs).where(isRun(context, id)), "run");
    return { ...run, episodesDone: await db.$count(runEpisodes, eq(runEpisodes.runId, id)) };
  },
});
