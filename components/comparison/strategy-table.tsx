import { FACTS_KEPT } from "@/components/plan/terms";
import { ArmTable } from "@/components/report/arm-table";
import type { StrategyRow } from "@/components/report/rows";
import { Badge } from "@/components/ui/badge";
import { Change } from "@/components/ui/change";
import { type Column, tokenCells } from "@/components/ui/table";
import { Term } from "@/components/ui/term";
import { formatChange, formatPercent } from "@/lib/engine/format";
import { billNotes } from "@/lib/engine/replay/bill-notes";
import { caveatsOf } from "@/lib/engine/replay/caveats";
import type { ComparisonReport } from "@/lib/engine/replay/compare";
import { costColumn } from "@/lib/engine/replay/cost-text";
import { costChanges } from "@/lib/engine/replay/results";
import { relativeChange } from "@/lib/engine/stats/basics";
import { TERMS } from "./terms";

interface StrategyTableProps {
  description: string;
  report: ComparisonReport;
  rows: StrategyRow[];
  /** What kind of figure the first row is. */
  baselineKind: string;
  winnerSpec?: string | null;
  badgeOf?(row: { spec: string }): string | undefined;
  floor: number;
  /** Each name links to this address with the strategy added. */
  stepHref?: string;
}

function Requests({ row }: { row: StrategyRow }) {
  const caveats = caveatsOf(row);
  const isAccepted = row.acceptance === "accepted" && !caveats.some(({ blocking }) => blocking);
  return (
    <div className="flex flex-col items-start gap-1">
      {isAccepted && <span className="text-muted">Accepted</span>}
      {caveats.map(({ label, explanation, blocking }) => (
        <Badge key={label} tone={blocking ? "warn" : "neutral"}>
          <Term explanation={explanation}>{label}</Term>
        </Badge>
      ))}
    </div>
  );
}

export function StrategyTable(props: StrategyTableProps) {
  const { description, report, rows, baselineKind, winnerSpec, badgeOf, floor, stepHref } = props;
  const [baseline] = rows;
  const column = costColumn(report);
  const notes = billNotes(report);
  const marked = rows.map((row) => ({ ...row, isBaseline: row === baseline }));
  const columns: Column<StrategyRow>[] = [
    { title: "Input tokens", from: "sm", ...tokenCells(({ input }) => input) },
    { title: column.title, className: "font-medium", value: (row) => column.cost(row) },
    {
      title: "Token change",
      from: "sm",
      value: ({ input }, index) => index > 0 && <Change of={relativeChange(baseline?.input ?? null, input)} />,
    },
    {
      title: "Cost change",
      explanation: TERMS.range,
      className: "font-medium",
      value: (row, index) => index > 0 && <Change of={costChanges(row, baseline?.costUsd ?? null)} />,
    },
    { title: "Peak prompt", ...tokenCells(({ peakPrompt }) => peakPrompt) },
    { title: "Cache hits", value: ({ cacheHitRate }) => formatPercent(cacheHitRate) },
    {
      title: "Facts kept",
      explanation: FACTS_KEPT,
      value: ({ retention }) =>
        retention === null ? <span className="text-muted">unknown</span> : formatPercent(retention, 1),
      note: ({ retention, assumedRetention }) => (
        <>
          {(retention ?? 1) < floor && <p>below the minimum</p>}
          {Boolean(assumedRetention) && `${formatChange(assumedRetention, (share) => formatPercent(share, 1))} assumed`}
        </>
      ),
    },
    {
      title: "Requests",
      text: true,
      className: "pl-6",
      head: { className: "pl-6" },
      value: (row) => <Requests row={row} />,
    },
  ];
  return (
    <ArmTable<(typeof marked)[number]>
      detailed
      title="Strategies"
      description={description}
      rows={marked}
      columns={columns}
      baseline={baselineKind}
      winner={marked.find(({ spec }) => spec === winnerSpec)}
      badgeOf={badgeOf}
      linkOf={({ spec }, index) => ({
        href: index > 0 && stepHref && `${stepHref}&strategy=${index}`,
        title: `See the prompts under ${spec}`,
      })}
    >
      {notes.length > 0 && (
        <ul
          aria-label="How the baseline stands to the bill"
          className="grid gap-1 border-t px-4 py-3 text-[13px] text-muted"
        >
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </ArmTable>
  );
}
