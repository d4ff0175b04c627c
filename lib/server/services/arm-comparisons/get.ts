import { experiments } from "@/db/schema/experiments";
import { traces } from "@/db/schema/traces";
import type { ArmFigures } from "@/lib/reports/arms/report";
import { inWords } from "@/lib/reports/arms/words";
import { published } from "@/lib/reports/header";
import { own } from "../own";
import { loadReport } from "../report-store/rows";
import { byId, type Context, defineService } from "../service";
import { selected } from "../traces/select";
import { inputsOf, membersOf } from "./members";
import { withLatestTest } from "./test";

/** The figures outlive a trace, and the link to it does not. */
async function withoutDeadLinks(context: Context, figures: ArmFigures): Promise<ArmFigures> {
  const sides = figures.sets.flatMap(({ worse }) => worse.flatMap(({ before, after }) => [before, after]));
  const ids = sides.flatMap(({ traceId }) => traceId ?? []);
  const rows = await context.db.select({ id: traces.id }).from(traces).where(selected(context, { ids }));
  const alive = new Set<string | null>(rows.map(({ id }) => id));
  for (const side of sides) if (!alive.has(side.traceId)) side.traceId = null;
  return figures;
}

/** With its test's result as of now. One that was stored without a result, or whose test is gone, stays as it was. */
async function loadCurrent(context: Context, id: string) {
  const stored = await loadReport(context, "arm-comparison", id, "figures", "inputs");
  const { figures, input } = stored;
  const experiment = input.experimentId ? await own(context, experiments).find(input.experimentId) : undefined;
  return {
    ...stored,
    figures: figures?.test && experiment ? await withLatestTest(context, figures, experiment) : figures,
    canRefresh: !input.experimentId || experiment !== undefined,
  };
}

export const getArmComparison = defineService({
  role: "viewer",
  input: byId,
  async run(context, { id }) {
    const { state, input, figures, inputs, canRefresh } = await loadCurrent(context, id);
    const row = { ...published(state), ...input };
    const isSettled = figures !== null && row.status !== "running" && canRefresh;
    return {
      ...row,
      report: figures && inWords(await withoutDeadLinks(context, figures)),
      outdated: isSettled && inputs !== (await inputsOf(context, await membersOf(context, row))),
    };
  },
});

/** A row for each trace of each set, as it was when the figures were worked out. */
export const listArmTrials = defineService({
  role: "viewer",
  input: byId,
  run: async (context, { id }) => (await loadReport(context, "arm-comparison", id, "trials")).trials ?? [],
});

export async function getArmVerdict(context: Context, id: string) {
  const { figures } = await loadCurrent(context, id);
  return figures && inWords(figures).verdict;
}
