import { DAYS_PER_MONTH } from "@/lib/engine/plan/saving";
import { type Period, spanOf } from "@/lib/reports/review/period";
import type { StoredReport } from "@/lib/reports/review/report";
import type { Scope } from "../service";
import { monthSpend } from "../spend/month";
import { amountOf, readCells } from "../spend/rows";
import { seatFees } from "../spend/seat-fees";
import type { SpendFilter } from "../spend/types";

/** A period's seats, and the run rate that the Spend page gave when it ended. */
export async function cashOf(scope: Scope, period: Period, filter: SpendFilter): Promise<StoredReport["cash"]> {
  const cells = await readCells(scope, { period, filter, by: [] });
  const { runRate } = await monthSpend(scope, filter, Math.min(spanOf(period).until, Date.now()));
  const { dailyUsd, days, note } = runRate;
  return {
    seatValueUsd: amountOf(cells).seatValueUsd ?? 0,
    seatFeesUsd: await seatFees(scope, period, filter),
    runRate: {
      monthlyUsd: dailyUsd === null ? null : dailyUsd * DAYS_PER_MONTH,
      seatFeesUsd: runRate.seatFeesUsd,
      days,
      whyNone: dailyUsd === null ? note : null,
    },
  };
}
