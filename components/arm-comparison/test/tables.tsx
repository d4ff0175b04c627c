import { strategyColors } from "@/components/charts/theme";
import { ArmTable } from "@/components/report/arm-table";
import { NONE, toneOf } from "@/components/report/columns";
import { TONES } from "@/components/ui/change";
import type { Column } from "@/components/ui/table";
import { formatChange, formatCount, formatPercent, formatPoints, formatTokens, formatUsd } from "@/lib/engine/format";
import { joinGiven } from "@/lib/engine/lists";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { SIGN_NAMES } from "@/lib/reports/arms/test-phrases";
import { SIGNS, type TestResult } from "@/lib/reports/schemas/test-result";
import { intervalTone } from "../measured-change";

type Row = ReturnType<typeof toRows>[number];

function toRows({ variants }: TestResult) {
  const colors = strategyColors(variants.map(({ spec }) => spec));
  return variants.map((variant, index) => ({
    ...variant,
    label: variant.name,
    detail: parseSpec(variant.spec).detail,
    color: colors[index] ?? "",
    isBaseline: index === 0,
  }));
}

const EXPLANATIONS = {
  steps: "Calls of the agent and its sub-agents, recalls included.",
  repeatedCalls: "Tool calls with the same tool and arguments as an earlier one. Running tests again counts too.",
  toolErrors: "Tool results that open with an error or give an exit code other than 0.",
  providerErrors: "Requests that the provider failed or refused, in unfinished conversations too.",
};

const CONVERSATIONS: Column<Row> = {
  title: "Conversations",
  value: ({ conversations }) => formatCount(conversations),
  note: ({ running, cutShort }) =>
    joinGiven([running && `${formatCount(running)} running`, cutShort && `${formatCount(cutShort)} cut short`], ", "),
};

const costColumn = (priced: boolean): Column<Row> => ({
  title: priced ? "Cost" : "Tokens",
  explanation: "The mean of all stages. The change compares only conversations of the same stage.",
  className: "font-medium",
  value: ({ costUsd, tokens }) => (tokens === null ? NONE : priced ? formatUsd(costUsd) : formatTokens(tokens)),
  note({ change }) {
    const tone = intervalTone(change?.cost?.interval);
    return change?.cost && <span className={tone && TONES[tone]}>{formatChange(change.cost.mean)}</span>;
  },
});

const ACCURACY: Column<Row> = {
  title: "Accuracy",
  explanation: "The mean of the outcomes that were attached.",
  className: "font-medium",
  value: ({ accuracy }) => (accuracy === null ? NONE : formatPercent(accuracy, 1)),
  note({ change }) {
    const tone = toneOf(change?.quality ?? null);
    return change?.quality && <span className={tone && TONES[tone]}>{formatPoints(change.quality.mean)} points</span>;
  },
};

const SIGN_COLUMNS = SIGNS.map(
  (sign): Column<Row> => ({
    title: SIGN_NAMES[sign],
    explanation: EXPLANATIONS[sign],
    value: ({ signs }) => signs[sign].mean?.toFixed(sign === "steps" ? 1 : 2) ?? NONE,
    note: ({ signs }) => signs[sign].change !== null && formatChange(signs[sign].change),
  }),
);

export function Variants(result: TestResult) {
  const rows = toRows(result);
  if (rows.every(({ conversations }) => conversations === 0)) return null;
  const isScored = rows.some(({ scored }) => scored > 0);
  return (
    <ArmTable
      title="Per conversation"
      badge="Measured"
      description="Means of the finished conversations, with the change from the baseline. Steps, repeats and errors can hint at trouble, but do not say whether the work was good."
      heading="Variant"
      detailed
      rows={rows}
      columns={[CONVERSATIONS, costColumn(result.priced), isScored && ACCURACY, ...SIGN_COLUMNS]}
    />
  );
}

const percent = (share: number | null | undefined) => (share == null ? NONE : formatPercent(share, 1));
const [SIMULATED, MEASURED] = [() => "simulated", () => "measured"];

const RECALL_COLUMNS: Column<Row>[] = [
  {
    title: "Facts kept",
    explanation: "The share of the facts that the agent went on to use which a replay still finds in its prompt.",
    value: ({ predicted }) => percent(predicted?.factsKept),
    note: SIMULATED,
  },
  {
    title: "Steps that would re-read",
    explanation: "The steps of this test's baseline that would lack a fact under the variant.",
    value: ({ predicted }) => percent(predicted?.rereadShare),
    note: SIMULATED,
  },
  {
    title: "Steps with a recall",
    className: "font-medium",
    value: ({ recalls }) => percent(recalls?.shareOfSteps),
    note: MEASURED,
  },
  { title: "Recalls", value: ({ recalls }) => formatCount(recalls?.count ?? null), note: MEASURED },
  {
    title: "Cost of recalls",
    explanation: "The calls made only to recall. The variant's cost holds them, and the text's later reads too.",
    value: ({ recalls }) => formatUsd(recalls?.costUsd ?? null),
    note: MEASURED,
  },
];

export function Recalls(result: TestResult) {
  const rows = toRows(result).filter(({ recalls, isBaseline }) => recalls && !isBaseline);
  if (rows.length === 0) return null;
  return (
    <ArmTable
      title="Facts kept and recalls"
      description="A recall is the agent asking for a result that was masked or cut. It can also run the tool again, which shows as a repeated call, or go on without the fact, which does not show."
      heading="Variant"
      rows={rows}
      columns={RECALL_COLUMNS}
    />
  );
}
