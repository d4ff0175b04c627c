import { Bars } from "@/components/charts/bars";
import { Section } from "@/components/ui/card";
import { formatUsd } from "@/lib/engine/format";
import { formatDay, formatPeriod } from "@/lib/reports/review/period";
import type { ReportProps } from "./parts";

export function SpendChart({ report: { series, period } }: ReportProps) {
  const { bars, unit } = series;
  const peak = bars.reduce((a, b) => (b.usd > a.usd ? b : a));
  if (peak.usd === 0) return null;
  const description = `The most expensive ${unit} was ${formatPeriod(peak)}, at ${formatUsd(peak.usd)}. Each call counts on its own date, in ${period.timeZone ?? "UTC"}.`;
  return (
    <Section title={`Spend by ${unit}`} description={description} className="break-inside-avoid">
      <Bars
        label={description}
        bars={bars.map((bar) => ({
          title: formatPeriod(bar),
          tick: formatDay(bar.from).replace(unit === "month" ? / \d+,/ : /,.*/, ""),
          parts: [{ label: "Spend", usd: bar.usd, color: "var(--color-accent)" }],
        }))}
      />
    </Section>
  );
}
