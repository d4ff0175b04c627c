import { TONES, type Tone } from "@/components/ui/change";
import type { Column } from "@/components/ui/table";
import { formatCount, formatPercent, formatPoints, formatUsd } from "@/lib/engine/format";
import { type Estimate, formatRange } from "@/lib/engine/range";

export const NONE = formatCount(null);

const FINDINGS = {
  better: "better",
  worse: "worse",
  "no-worse": "no worse",
  "not-enough-evidence": "not enough evidence",
};

/** A difference in accuracy is coloured only if the evidence says which way it goes. */
export function toneOf(difference: { finding: string } | null): Tone {
  return difference?.finding === "better" || difference?.finding === "worse" ? difference.finding : undefined;
}

type Difference = Estimate & { finding: keyof typeof FINDINGS };

export function differenceColumn<Row>(
  explanation: string,
  of: (row: Row) => Difference | null | undefined,
): Column<Row> {
  function value(row: Row) {
    const difference = of(row);
    if (!difference) return null;
    const tone = toneOf(difference);
    return (
      <span className={tone && TONES[tone]}>
        <span className="font-medium">{formatPoints(difference.mean)}</span>, {FINDINGS[difference.finding]}
      </span>
    );
  }
  function note(row: Row) {
    const difference = of(row);
    return difference && formatRange(difference, formatPoints);
  }
  return { title: "Difference", explanation, value, note };
}

export function accuracyColumn(explanation: string): Column<{ accuracy: Estimate | null }> {
  return {
    title: "Accuracy",
    explanation,
    className: "font-medium",
    value: ({ accuracy }) => formatPercent(accuracy?.mean ?? null, 1),
    note: ({ accuracy }) => accuracy && formatRange(accuracy, (share) => formatPercent(share, 1)),
  };
}

export function perSolvedColumn(explanation: string): Column<{ costPerSolvedUsd: number | null }> {
  return {
    title: "Per solved task",
    explanation,
    value: ({ costPerSolvedUsd }) => (costPerSolvedUsd === null ? NONE : formatUsd(costPerSolvedUsd)),
  };
}

export const WRITER_CALLS: Column<{ writerCalls: number; writerUsd: number | null }> = {
  title: "Summarising calls",
  explanation: "Calls that wrote summaries, records or states. They are part of the spend.",
  value: ({ writerCalls }) => formatCount(writerCalls),
  note: ({ writerCalls, writerUsd }) => writerCalls > 0 && formatUsd(writerUsd),
};
