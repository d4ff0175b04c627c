import { and, eq, inArray } from "drizzle-orm";
import { traceSpend } from "@/db/schema/spend";
import { traces } from "@/db/schema/traces";
import { DEAREST_CALLS } from "@/lib/engine/billing/buckets";
import { isSpike, USUAL_DAYS, usualUsdOf } from "@/lib/engine/billing/spikes";
import { addDays, daysEnding } from "@/lib/engine/calendar";
import { dayInput } from "@/lib/reports/inputs";
import { traceTitle } from "../report-store/rows";
import { defineService } from "../service";
import { timeZoneOf } from "../workspaces/time-zone";
import { loadNames } from "./query";
import { amountOf, groupCells, readCells, spendMatching, spendRows, spentIn } from "./rows";
import { spendFilter } from "./types";

const MOST_TRACES = 10;

export const dayQuery = spendFilter.extend({ day: dayInput });

export type DayExplained = Awaited<ReturnType<typeof explainDay>>;

/** A day's dearest traces, each with its dearest calls of that day, beside what a day usually costs. */
export const explainDay = defineService({
  role: "viewer",
  input: dayQuery,
  async run(context, { day, ...filter }) {
    const timeZone = await timeZoneOf(context);
    const period = { from: day, to: day };
    const by = ["trace", "person", "project", "agent"] as const;
    const cells = await readCells(context, { period, filter, by });
    const ranked = groupCells(cells, by);
    const ids = ranked.slice(0, MOST_TRACES).flatMap(({ keys }) => keys.trace ?? []);
    const buckets = await context.db
      .select({ id: traces.id, title: traceTitle, dearest: traceSpend.dearest })
      .from(traceSpend)
      .innerJoin(traces, eq(traces.id, traceSpend.traceId))
      .where(and(spendMatching(context, filter), spentIn(period, timeZone), inArray(traces.id, ids)));
    const before = await spendRows(context, { period: daysEnding(addDays(day, -1), USUAL_DAYS), filter, by: ["day"] });
    const [total, usualUsd] = [amountOf(cells), usualUsdOf(before.map(({ costUsd }) => costUsd))];
    const nameOf = await loadNames(context);
    return {
      ...{ day, timeZone, total, usualUsd, isSpike: isSpike(total.costUsd, usualUsd) },
      traces: ranked.slice(0, MOST_TRACES).map(({ keys, ...amount }) => {
        const own = buckets.filter(({ id }) => id === keys.trace);
        const calls = own.flatMap(({ dearest }) => dearest).sort((a, b) => b.usd - a.usd);
        return {
          ...{ id: keys.trace ?? "", title: own[0]?.title ?? "", agent: nameOf("agent", keys.agent) },
          ...{ person: nameOf("person", keys.person), project: nameOf("project", keys.project) },
          ...amount,
          dearest: calls.slice(0, DEAREST_CALLS),
        };
      }),
      rest: {
        traces: ranked.length - ids.length,
        ...amountOf(cells.filter(({ trace }) => !ids.includes(trace ?? ""))),
      },
    };
  },
});
