import { formatChange, formatCount, formatPercent, formatTokens, formatUsd } from "@/lib/engine/format";
import { joinGiven } from "@/lib/engine/lists";
import { formatRange } from "@/lib/engine/range";
import type { Row } from "../define";
import { tableOf } from "../markdown";
import { SIGNS, type TestResult, type VariantResult } from "../schemas/test-result";
import {
  basisOf,
  goalsOf,
  PERIODS,
  predictedDollars,
  realisedChange,
  realisedDollars,
  SIGN_NAMES,
} from "./test-phrases";

/** What a test adds to a set's row. Every row has every column. */
export function testColumns({ variants }: TestResult, name: string): Row {
  const variant = variants.find((one) => one.name === name);
  const { conversations, running, cutShort, recalls, change } = variant ?? {};
  const savings = (["test", "everyone"] as const).flatMap((period) => {
    const { spentUsd, predicted, realised } = change?.savings.find((one) => one.period === period) ?? {};
    return Object.entries({
      SpentUsd: spentUsd,
      PredictedSavedUsdLow: predicted?.savedUsd?.low,
      PredictedSavedUsdHigh: predicted?.savedUsd?.high,
      RealisedChange: realised?.change.mean,
      RealisedSavedUsd: realised?.savedUsd,
      RealisedBasis: realised?.basis,
    }).map(([key, value]) => [period + key, value]);
  });
  return {
    ...{ conversations, running, cutShort },
    ...Object.fromEntries(SIGNS.map((sign) => [`${sign}PerConversation`, variant?.signs[sign].mean])),
    ...{ recalls: recalls?.count, recallUsd: recalls?.costUsd, recallShareOfSteps: recalls?.shareOfSteps },
    ...Object.fromEntries(savings),
  };
}

const withChange = (level: string, change?: number | null) =>
  change == null ? level : `${level} (${formatChange(change)})`;

function variantRow(priced: boolean, { name, conversations, costUsd, tokens, accuracy, signs, change }: VariantResult) {
  const level = tokens === null ? "" : priced ? formatUsd(costUsd) : formatTokens(tokens);
  return {
    Variant: name,
    Conversations: formatCount(conversations),
    [priced ? "Cost of one" : "Tokens in one"]: withChange(level, change?.cost?.mean),
    Accuracy: accuracy === null ? "unmeasured" : formatPercent(accuracy, 1),
    ...Object.fromEntries(
      SIGNS.map((sign) => [SIGN_NAMES[sign], withChange(signs[sign].mean?.toFixed(2) ?? "", signs[sign].change)]),
    ),
  };
}

function recallLine({ name, recalls, predicted }: VariantResult) {
  if (!recalls) return null;
  return joinGiven([
    `Recalls under ${name}, measured: ${formatCount(recalls.count)}, in ${formatPercent(recalls.shareOfSteps, 1)} of steps, for ${formatUsd(recalls.costUsd)}.`,
    predicted &&
      `Simulated: ${formatPercent(predicted.factsKept, 1)} of facts kept, and a re-read in ${formatPercent(predicted.rereadShare, 1)} of steps.`,
  ]);
}

/** The variants' names must be inert already. */
export function testMarkdown(test: TestResult) {
  const { variants, priced, lead } = test;
  const savings = variants.flatMap(
    ({ name, change }) =>
      change?.savings.map((saving) => ({
        Saving: `${PERIODS[saving.period]}: ${name}`,
        "Predicted (simulated)": joinGiven(
          [saving.predicted && formatRange(saving.predicted.change), predictedDollars(saving)],
          ", ",
        ),
        "Realised (measured)": joinGiven([realisedChange(saving), realisedDollars(saving)], ", "),
        Basis: basisOf(saving, variants[0]?.name ?? ""),
      })) ?? [],
  );
  const progress = variants[lead]?.change?.progress;
  const goals = progress ? goalsOf(test, progress) : [];
  return [
    savings.length > 0 && tableOf(savings),
    goals.map(({ title, text }) => `- ${title}: ${text}`).join("\n"),
    tableOf(variants.map((variant) => variantRow(priced, variant))),
    ...variants.map(recallLine),
    "Turnweigh measured these conversations through its gateway. Its 95% intervals stay valid however often they are read. Steps, repeats and errors do not say whether the work was good.",
  ];
}
