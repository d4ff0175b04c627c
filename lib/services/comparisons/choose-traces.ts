import { and, eq, inArray, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { comparisonTraces } from "@/db/schema/comparisons";
import { traces } from "@/db/schema/traces";
import { EPISODE_FORMAT } from "@/lib/trace/episode";
import { defineService } from "../service";
import { MAX_SELECTED, savedSelection } from "../traces/select";

export type ChosenTrace = Awaited<ReturnType<typeof chooseTraces>>[number];

/** The traces for a new comparison, dearest first: those asked for or once compared, else all uploaded ones, else the samples. */
export const chooseTraces = defineService({
  role: "viewer",
  input: z.object({
    ids: z.array(z.uuid()).max(MAX_SELECTED),
    comparisonId: z.uuid().optional(),
    selectionId: z.uuid().optional(),
  }),
  async run(context, { comparisonId, selectionId, ...input }) {
    const { db, workspaceId } = context;
    const ids = selectionId ? await savedSelection(context, selectionId) : input.ids;
    const compared =
      comparisonId &&
      db
        .select({ id: comparisonTraces.traceId })
        .from(comparisonTraces)
        .where(eq(comparisonTraces.comparisonId, comparisonId));
    const asked = compared
      ? inArray(traces.id, compared)
      : ids.length > 0
        ? inArray(traces.id, ids)
        : ne(traces.format, EPISODE_FORMAT.id);
    const { id, title, name, calls, costUsd, generated, models, peakPromptTokens } = traces;
    const rows = await db
      .select({ id, title, name, calls, costUsd, generated, models, peakPromptTokens })
      .from(traces)
      .where(and(eq(traces.workspaceId, workspaceId), asked))
      .orderBy(traces.generated, sql`${traces.costUsd} desc nulls last`)
      .limit(MAX_SELECTED);
    return rows.filter((row) => row.generated === rows[0]?.generated);
  },
});
