import { REJECTED } from "@/components/run/columns";
import { TONES } from "@/components/ui/change";
import { cn } from "@/components/ui/cn";
import type { Column } from "@/components/ui/table";
import { formatChange, formatCount, formatDuration, formatPercent, formatTokens, formatUsd } from "@/lib/engine/format";
import { formatMedian, formatMedianInterval, formatNet } from "@/lib/engine/lab/paired/verdict";
import { formatRange } from "@/lib/engine/range";
import { type PairedRow, toneOf } from "./rows";

const ACCURACY: Column<PairedRow> = {
  title: "Exact answers",
  explanation:
    "The share of this variant's pairs that ended in the right answer, and those in which only this variant or only the original did.",
  value: ({ accuracy }) => <span className="font-medium">{formatPercent(accuracy?.mean ?? null)}</span>,
  note: ({ accuracy, isBaseline }) =>
    accuracy && (
      <>
        <p>{formatRange(accuracy, formatPercent)}</p>
        {!isBaseline && <p>{`${accuracy.gained} gained, ${accuracy.lost} lost`}</p>}
      </>
    ),
};

function Median({ row }: { row: PairedRow }) {
  const tone = toneOf(row);
  return <span className={cn("font-medium", tone && TONES[tone])}>{formatMedian(row)}</span>;
}

export function resultColumns(rows: PairedRow[]): Column<PairedRow>[] {
  return [
    {
      title: "Pairs",
      explanation: "Histories that were played under both this variant and the original.",
      value: ({ pairs }) => formatCount(pairs),
      note: ({ finding }) => finding === "too-few-pairs" && "too few",
    },
    {
      title: "Past reasoning",
      explanation: "The median size, in tokens, of the reasoning that the variants change.",
      value: ({ pastTokens }) => formatTokens(pastTokens),
    },
    {
      title: "Next reasoning",
      explanation: "The median size, in tokens, of the reasoning in the next reply.",
      value: ({ nextTokens }) => formatTokens(nextTokens),
    },
    {
      title: "Median change",
      explanation: "Of the next reasoning from the original's, pair by pair, with the 95% interval.",
      value: (row) => !row.isBaseline && <Median row={row} />,
      note: formatMedianInterval,
    },
    {
      title: "Shorter / longer",
      value: ({ isBaseline, shorter, longer }) => !isBaseline && `${formatCount(shorter)} / ${formatCount(longer)}`,
      note: ({ isBaseline, same }) => !isBaseline && same > 0 && `${formatCount(same)} the same`,
    },
    ...(rows.some(({ accuracy }) => accuracy) ? [ACCURACY] : []),
  ];
}

export const SPEND_COLUMNS: Column<PairedRow>[] = [
  REJECTED,
  {
    title: "Cost",
    value: ({ spend }) => formatUsd(spend.costUsd),
    note: ({ spend, rewrites }) => rewrites && spend.writerUsd !== null && `${formatUsd(spend.writerUsd)} to rewrite`,
  },
  { title: "Tokens", value: ({ spend }) => formatTokens(spend.tokens) },
  {
    title: "Time",
    explanation: "Spent waiting for models, with the rewrites.",
    value: ({ spend }) => formatDuration(spend.timeMs),
    note: ({ isBaseline, net }) => !isBaseline && formatChange(net.timeMs, formatDuration),
  },
  {
    title: "Net spend",
    explanation: "This variant's spend with its rewrites, less the original's. Below zero is a saving.",
    value: (row) => !row.isBaseline && <span className="font-medium">{formatNet(row)}</span>,
  },
];
