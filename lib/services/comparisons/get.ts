import { and, eq, getTableColumns, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { comparisons, comparisonTraces } from "@/db/schema/comparisons";
import { found } from "../error";
import { defineService } from "../service";
import { isComparison } from "./rows";
import { comparisonTitle } from "./title";

export type Comparison = Awaited<ReturnType<typeof getComparison>>;

export const getComparison = defineService({
  role: "viewer",
  input: z.object({ id: z.uuid() }),
  async run(context, { id }) {
    const { db } = context;
    const rows = await db
      .select({ ...getTableColumns(comparisons), title: comparisonTitle })
      .from(comparisons)
      .where(isComparison(context, id));
    const comparison = found(rows, "comparison");
    const tracesDone =
      comparison.status === "done"
        ? comparison.traceCount
        : await db.$count(
            comparisonTraces,
            and(eq(comparisonTraces.comparisonId, id), isNotNull(comparisonTraces.result)),
          );
    return { ...comparison, tracesDone };
  },
});
