import { formatCountOf, formatPercent, formatUsd } from "@/lib/engine/format";
import { formatRange } from "@/lib/engine/range";
import { BY_USUAL_RATIOS } from "@/lib/engine/replay/weights";
import type { Verdict } from "@/lib/engine/verdict";
import { type Claim, savingShare } from "./claim";
import { MIN_SAVING_SHARE } from "./floors";
import type { Judgement } from "./judge";

function amountSaved(claim: Claim): string {
  const { savingUsd, baselineUsd, unpricedShare } = claim;
  if (!savingUsd) return `${formatRange(savingShare(claim), formatPercent)} of the cost (${BY_USUAL_RATIOS})`;
  return `${formatRange(savingUsd, formatUsd)} of ${formatUsd(baselineUsd)}${unpricedShare ? " in priced calls" : ""}`;
}

function keeping({ retention }: Claim): string {
  return retention === null ? "" : `, keeping ${formatPercent(retention, 1)} of the facts`;
}

function riskOf(claim: Claim, chosenOn: number | null): string {
  const scope =
    chosenOn === null ? formatCountOf(claim.traces, "trace") : `the ${claim.traces} traces that it was not chosen on`;
  const dearer =
    claim.dearerShare === 0 ? "no trace costs more" : `${formatPercent(claim.dearerShare)} of traces cost more`;
  const interval = claim.interval
    ? `the 95% interval of the low end is ${formatRange(claim.interval, formatPercent)}`
    : "there are too few traces for an interval";
  return (
    `It saves ${amountSaved(claim)} on ${scope} if the agent otherwise acts the same; ` +
    `${formatCountOf(claim.extraStepsToErase, "extra step")} (+${formatPercent(claim.extraStepsShare)}) would erase that, ${dearer}, and ${interval}.`
  );
}

function whyKeep({ whyKeep, didNotHold, floor, chosenOn }: Judgement): string {
  if (whyKeep === "unpriced")
    return "These traces had no known price, so no saving was worked out. Run the comparison again to get it as a share.";
  if (whyKeep === "no-prompts")
    return "These traces hold no call with its prompt, so no strategy can be tried on them. Use the agent’s own log files.";
  if (whyKeep === "no-facts") {
    return "No tool call here used a fact from its history, so a replay cannot tell what is safe to remove. That needs a measured run.";
  }
  if (didNotHold) {
    return (
      `The best setting on ${chosenOn} of the traces (${didNotHold.spec}) did not hold on the other ${didNotHold.traces}: it kept ` +
      `${formatPercent(didNotHold.retention, 1)} of the facts and saved ${didNotHold.savingUsd ? formatRange(didNotHold.savingUsd, formatUsd) : amountSaved(didNotHold)}.`
    );
  }
  return (
    `No setting tried keeps ${formatPercent(floor)} of the facts that the agent needed and still saves ` +
    `${formatPercent(MIN_SAVING_SHARE)} of the bill once the agent has fetched the rest again.`
  );
}

/** False where no setting could be tried, which is not the same as none saving money. */
export function wasJudged({ whyKeep }: Judgement): boolean {
  return whyKeep !== "unpriced" && whyKeep !== "no-prompts";
}

function notesOn({ winner, needsMeasuredRun: hopeful, floor }: Judgement): string[] {
  const lowest = winner?.lowestRetention ?? 1;
  return [
    lowest < floor &&
      `Facts kept is counted over all the traces together. In one of them it falls to ${formatPercent(lowest, 1)}.`,
    winner?.usesStandIn &&
      "Its summaries are estimated, and billed at their full budget. A fact that only they hold counts as lost.",
    winner?.acceptance === "drops-reasoning" &&
      "On this model, editing the history invalidates later reasoning. The client must tell the provider to drop it, and the agent goes on without it.",
    hopeful &&
      `Needs a measured run: ${hopeful.label.toLowerCase()} (${hopeful.detail.toLowerCase()}) could save ` +
        `${formatRange(savingShare(hopeful), formatPercent)}, but reaches the minimum facts kept only if a model's summary keeps what the estimated one kept.`,
  ].filter((note) => typeof note === "string");
}

export function describeSaving(claim: Claim): string {
  const share = claim.savingUsd ? ` (${formatRange(savingShare(claim), formatPercent)})` : "";
  return `Saves ${amountSaved(claim)}${share} on ${formatCountOf(claim.traces, "trace")}${keeping(claim)}.`;
}

/** The verdict in words: what to do, and the one sentence that backs it. */
export function describeVerdict(judgement: Judgement): Verdict {
  const { winner, chosenOn } = judgement;
  const otherwise = wasJudged(judgement) ? "keep" : "not-enough-evidence";
  return {
    evidence: "simulated",
    finding: winner ? "switch" : otherwise,
    headline: winner
      ? `${winner.label} to save ${formatRange(savingShare(winner), formatPercent)}${keeping(winner)}`
      : { keep: "Keep what you have", "not-enough-evidence": "No verdict" }[otherwise],
    detail: winner?.detail ?? null,
    sentence: winner ? riskOf(winner, chosenOn) : whyKeep(judgement),
    notes: notesOn(judgement),
  };
}

export type Worded<Judged extends Judgement> = Judged & Pick<Verdict, "headline" | "sentence" | "notes">;

export function inWords<Judged extends Judgement>(judgement: Judged): Worded<Judged> {
  return { ...judgement, ...describeVerdict(judgement) };
}
