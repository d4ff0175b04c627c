import type { Period } from "@/lib/engine/calendar";
import { formatCountOf, formatUsd } from "@/lib/engine/format";
import { quantile } from "@/lib/engine/stats/basics";
import { LEAST_RUNAWAY_USD } from "@/lib/reports/alerts";
import { PATHS } from "../../alert-paths";
import type { Scope } from "../../service";
import { loadNames } from "../../spend/query";
import { groupCells, readCells } from "../../spend/rows";
import type { Check } from "./finding";
import { periodsUpTo } from "./recent";

const LEAST_TO_COMPARE = 20;
const TIMES_LARGE = 2;
/** One that goes on is reported again each time that it has grown by this factor. */
const AGAIN_AT = 4;

/** Most expensive first. What a seat pays for adds nothing to the bill. */
async function conversationsIn(scope: Scope, period: Period) {
  const by = ["trace", "person", "project", "agent"] as const;
  const cells = (await readCells(scope, { period, by })).filter(({ isOnSeat }) => !isOnSeat);
  return groupCells(cells, by).flatMap(({ keys, calls, costUsd }) =>
    costUsd && keys.trace ? { ...keys, trace: keys.trace, calls, costUsd } : [],
  );
}

export const checkRunaways: Check = async (context, { today }, { runaway, runawayUsd }) => {
  if (!runaway) return [];
  const { recent, before } = periodsUpTo(today);
  const leastUsd = runawayUsd ?? LEAST_RUNAWAY_USD;
  const expensive = (await conversationsIn(context, recent)).filter(({ costUsd }) => costUsd >= leastUsd);
  if (expensive.length === 0) return [];

  const earlier = (await conversationsIn(context, before)).map(({ costUsd }) => costUsd);
  const largeUsd = earlier.length >= LEAST_TO_COMPARE ? quantile(earlier, 0.9) : null;
  const limitUsd = runawayUsd ?? Math.max(leastUsd, TIMES_LARGE * (largeUsd ?? 0));
  const usual = largeUsd === null ? "" : ` Nine in ten of your conversations cost under ${formatUsd(largeUsd)}.`;
  const nameOf = await loadNames(context);
  return expensive
    .filter(({ costUsd }) => costUsd >= limitUsd)
    .map(({ trace, person, project, agent, calls, costUsd }) => {
      const step = Math.floor(Math.log(costUsd / limitUsd) / Math.log(AGAIN_AT));
      const keyAt = (step: number) => `runaway ${trace} ${step}`;
      const whose = [person && ` by ${nameOf("person", person)}`, project && ` in ${nameOf("project", project)}`];
      return {
        kind: "runaway",
        title: `One conversation has cost ${formatUsd(costUsd)} since yesterday`,
        detail: `${formatCountOf(calls, "call")} with ${nameOf("agent", agent)}${whose.join("")}.${usual}`,
        path: PATHS.trace(trace),
        figures: { traceId: trace, personId: person ?? null, projectId: project ?? null, costUsd, calls, limitUsd },
        key: keyAt(step),
        covers: Array.from({ length: step }, (_, lower) => keyAt(lower)),
        silentDays: 7,
      };
    });
};
