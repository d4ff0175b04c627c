import { desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { runs } from "@/db/schema/runs";
import type { RunVerdict } from "@/lib/runs/verdict";
import { defineService } from "../service";

const PAGE_SIZE = 50;

export type RunList = Awaited<ReturnType<typeof listRuns>>;

export const listRuns = defineService({
  role: "viewer",
  input: z.object({ page: z.coerce.number().int().min(1).catch(1) }),
  async run({ db, workspaceId }, input) {
    const inWorkspace = eq(runs.workspaceId, workspaceId);
    const pages = Math.max(1, Math.ceil((await db.$count(runs, inWorkspace)) / PAGE_SIZE));
    const page = Math.min(input.page, pages);
    const { id, title, status, error, sample, cast, plan, progress, episodeCount, spentUsd, spentTokens } = runs;
    const rows = await db
      .select({
        ...{ id, title, status, error, sample, cast, plan, progress, episodeCount, spentUsd, spentTokens },
        createdAt: runs.createdAt,
        verdicts: sql<RunVerdict[] | null>`${runs.report} -> 'verdicts'`,
      })
      .from(runs)
      .where(inWorkspace)
      .orderBy(desc(runs.createdAt), runs.id)
      .limit(PAGE_SIZE)
      .offset((page - 1) * PAGE_SIZE);
    return { rows, page, pages };
  },
});
