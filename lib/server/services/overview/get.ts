import { z } from "zod";
import { dayIn, monthOf, type Period } from "@/lib/engine/calendar";
import { LAST_DAY } from "@/lib/reports/inputs";
import { ServiceError } from "../error";
import { type Context, defineService, parseInput } from "../service";
import { explainDay } from "../spend/explain";
import { getSpend, type SpendReport } from "../spend/get";
import { loggedDays, reachBack } from "../spend/month";
import { loadNames, readQuery } from "../spend/query";
import { amountOf, readCells } from "../spend/rows";
import { SPEND_DIMENSIONS, type SpendQuery, spendQuery } from "../spend/types";
import { holdsTraces } from "../trace-totals";
import { timeZoneOf } from "../workspaces/time-zone";
import { FILLING_DAYS, openingPeriod, partLogged, periodToCompare, presetsOf, samplePeriod } from "./periods";
import { layersOf, STACKS, type Stack } from "./stacks";

/** What is shown of the spend. It comes from a URL, so a value that makes no sense is passed over. */
const viewInput = z.object({
  stack: z.enum(STACKS).optional().catch(undefined),
  day: z.iso.date().optional().catch(undefined),
  /** The breakdown that shows all its rows. */
  open: z.enum(SPEND_DIMENSIONS).optional().catch(undefined),
});

export type OverviewQuery = SpendQuery & z.output<typeof viewInput>;
export type Overview = NonNullable<Awaited<ReturnType<typeof getOverview>>>;

/** A period or filter that cannot be read is named and left out, so that home always opens. */
async function readAddress(context: Context, address: unknown): Promise<{ asked: SpendQuery; problem?: string }> {
  try {
    const asked = parseInput(spendQuery, address);
    await readQuery(context, asked);
    return { asked };
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    return { asked: {}, problem: error.message };
  }
}

function stackOf({ total, by }: SpendReport, asked?: Stack): Stack {
  if (asked && (asked === "payment" || by[asked].length > 0)) return asked;
  return total.seatValueUsd ? "payment" : by.model.length === 1 && by.person.length > 1 ? "person" : "model";
}

/** The day asked for, or else the largest spike, or else the most expensive day. */
function dayToExplain({ days }: SpendReport, asked?: string): string | undefined {
  const ranked = days
    .filter(({ calls }) => calls > 0)
    .sort((a, b) => Number(b.isSpike) - Number(a.isSpike) || (b.costUsd ?? 0) - (a.costUsd ?? 0));
  return (ranked.find(({ day }) => day === asked) ?? ranked[0])?.day;
}

/** Only where the logs reach over both periods, since a part of one would pass for a rise or a fall. */
async function spendBefore(context: Context, { period, filter, months }: SpendReport, logged: Period | null) {
  const before = periodToCompare(period);
  if (!logged || logged.from > before.from) return null;
  const isLive = months.runRate.status !== "stopped";
  if (period.to > (isLive ? months.today : logged.to)) return null;
  return { period: before, cashUsd: amountOf(await readCells(context, { period: before, filter, by: [] })).cashUsd };
}

/** All that the Spend page shows. Null without traces. With only sample data, it is of that. */
export const getOverview = defineService({
  role: "viewer",
  input: z.record(z.string(), z.unknown()),
  async run(context, address) {
    const [hasReal, hasSamples] = [await holdsTraces(context, false), await holdsTraces(context, true)];
    if (!hasReal && !hasSamples) return null;
    const view = viewInput.parse(address);
    const { asked, problem } = await readAddress(context, address);
    const generated = hasSamples && (!hasReal || asked.generated === true);

    const timeZone = await timeZoneOf(context);
    const today = dayIn(Date.now(), timeZone);
    const { firstDay, lastDay } = await loggedDays(context, { generated }, today, timeZone);
    const logged = firstDay && lastDay ? { from: firstDay, to: lastDay } : null;
    const presets = presetsOf(today, logged);
    const isAsked = Boolean(asked.month || asked.from || asked.to);
    const soFar = asked.month === monthOf(today) && { month: undefined };
    const usualPeriod = async () =>
      generated
        ? samplePeriod(today, logged)
        : openingPeriod(today, logged, await reachBack(context, FILLING_DAYS, today, timeZone));
    const period = isAsked ? soFar : await usualPeriod();
    const report = await getSpend(context, { ...asked, ...period, generated });

    const [stack, day] = [stackOf(report, view.stack), dayToExplain(report, view.day)];
    const { lastDay: lastEver } = await loggedDays(context, report.filter, LAST_DAY, timeZone);
    const nameOf = await loadNames(context);
    const query: OverviewQuery = { ...asked, ...view, generated: (generated && hasReal) || undefined };
    return {
      ...report,
      ...{ query, problem, generated, hasReal, hasSamples, presets, logged, stack },
      /** The last day with a call, if a clock ran ahead. */
      futureDay: lastEver && lastEver > today ? lastEver : null,
      covered: partLogged(report.period, logged),
      before: await spendBefore(context, report, logged),
      layers: await layersOf(context, report, stack),
      explained: day ? await explainDay(context, { ...report.filter, day }) : null,
      filters: SPEND_DIMENSIONS.flatMap((dimension) => {
        const id = asked[dimension];
        if (!id) return [];
        // The id of a person or project that was merged away still finds the one that it became.
        const [only, other] = dimension === "tag" ? [] : report.by[dimension];
        return { dimension, name: only && !other ? only.name : nameOf(dimension, id) };
      }),
    };
  },
});
