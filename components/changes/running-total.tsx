import { Bars } from "@/components/charts/bars";
import { addDays, daysIn } from "@/lib/engine/calendar";
import { sumSpreads } from "@/lib/engine/plan/changes/follow";
import type { DayTotal } from "@/lib/engine/plan/changes/shape";
import { formatDollars } from "@/lib/engine/plan/words";
import { formatDay } from "@/lib/reports/review/period";

const MOST_BARS = 45;

/** What had been saved by each day, or by each of fewer days over a long time. `days` are in order. */
export function RunningTotal({ days }: { days: DayTotal[] }) {
  const [from, to] = [days[0]?.day ?? "", days.at(-1)?.day ?? ""];
  const apart = Math.ceil(daysIn({ from, to }) / MOST_BARS);
  const length = Math.ceil(daysIn({ from, to }) / apart);
  const bars = Array.from({ length }, (_, index) => {
    const last = addDays(to, (index + 1 - length) * apart);
    const saved = sumSpreads(days.filter(({ day }) => day <= last));
    return {
      title: `By ${formatDay(last)}`,
      tick: formatDay(last).replace(/,.*/, ""),
      parts: [{ label: "Saved", usd: Math.max(0, saved.mid), color: "var(--color-accent)" }],
      note: `Likely ${formatDollars(saved)}`,
    };
  });
  const legend = <p className="text-muted text-xs">Running total: each bar is all that had been saved by that day.</p>;
  return <Bars label="Running total of confirmed savings" {...{ bars, legend }} />;
}
