import { TableSection } from "@/components/ui/table";
import { daysIn } from "@/lib/engine/calendar";
import { formatChange, formatUsd } from "@/lib/engine/format";
import { isCounted } from "@/lib/engine/plan/changes/follow";
import { formatShift } from "@/lib/engine/range";
import { formatPeriod } from "@/lib/reports/review/period";
import type { ChangeView } from "@/lib/server/services/changes/list";

/** Tells doing less work from doing it more cheaply. */
export function BillSplit({ change: { bill, verdict, agent } }: { change: ChangeView }) {
  if (!bill) return null;
  const { before, after, weeklyUsd: usd } = bill;
  const pace = (side: typeof before) =>
    ((side.requests * 7) / daysIn(side)).toLocaleString("en-US", { maximumFractionDigits: 1 });
  const moved = (amount: number) => formatChange(amount, formatUsd);
  const rows = [
    { label: "Before", note: formatPeriod(before), amount: formatUsd(usd.before), isTotal: true },
    {
      label: usd.work < 0 ? "Less work" : "More work",
      note: `${formatShift(before, after, pace)} requests a week, at the earlier cost of one`,
      amount: moved(usd.work),
    },
    {
      label: "This change",
      note: isCounted(verdict) ? "The same work, at another cost" : "Nothing is claimed",
      amount: isCounted(verdict) ? moved(usd.change) : "–",
    },
    { label: "All else", note: "Other tasks, models, prices and changes", amount: moved(usd.other) },
    { label: "Since", note: formatPeriod(after), amount: formatUsd(usd.after), isTotal: true },
  ];
  return (
    <TableSection
      title="Why the bill moved"
      description={`What ${agent} cost a week, adopters or not. A request is a message that a person typed. Less work lowers a bill, and is no saving.`}
      rows={rows}
      rowClassName={({ isTotal }) => isTotal === true && "font-semibold"}
      columns={[
        { title: "Part", value: ({ label }) => label, note: ({ note }) => note },
        { title: "A week", value: ({ amount }) => amount },
      ]}
    />
  );
}
