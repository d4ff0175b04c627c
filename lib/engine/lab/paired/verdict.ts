import { formatChange, formatCount, formatCountOf, formatPercent, formatTokens, formatUsd } from "@/lib/engine/format";
import { formatRange } from "@/lib/engine/range";
import { describeRejections } from "@/lib/engine/strategies/writing/reasons";
import type { Conclusion } from "@/lib/engine/verdict";
import { LEFT_OUT, type LeftOutReason } from "./arms";
import { MIN_PAIRS, type PairedArm } from "./results";

/** With `failed`, the experiment gave no result for this model, and the sentence says why. */
export type PairedConclusion = Conclusion<NonNullable<PairedArm["finding"]> | "failed">;

export interface LeftOutCount {
  reason: LeftOutReason;
  histories: number;
}

const NO_REASONING = "The model wrote no reasoning";

/** What to say when one reason accounts for most of the histories, and none is left. */
const FAILURES: Partial<Record<LeftOutReason, { headline: string; advice: string }>> = {
  "no-reasoning": { headline: NO_REASONING, advice: "Turn its thinking on, or lower the least size of reasoning." },
  "no-next-reasoning": { headline: NO_REASONING, advice: "Turn its thinking on, or choose a model that reasons." },
  sealed: {
    headline: "The model's reasoning cannot be rewritten",
    advice:
      "Choose a model that gives its reasoning as plain text, or turn its thinking off so that it reasons in its reply.",
  },
  "not-read": {
    headline: "The provider discards past reasoning",
    advice: "Have past reasoning in the text of the replies: turn thinking off, or for traces send it as text.",
  },
  "cut-off": { headline: "The model's replies were cut off", advice: "Allow a longer reply." },
  "ended-early": { headline: "The tasks ended too soon", advice: "Change the reasoning of fewer steps." },
};

function failure(headline: string, ...sentences: (string | undefined)[]): PairedConclusion {
  return { finding: "failed", headline: `No result. ${headline}`, sentence: sentences.filter(Boolean).join(" ") };
}

export function formatMedian({ medianChange }: PairedArm): string {
  return formatChange(medianChange, (size) => formatPercent(size, 1));
}

export function formatMedianInterval({ interval }: PairedArm): string | null {
  const format = (change: number) => formatChange(change, (size) => formatPercent(size, 1));
  return interval && formatRange(interval, format);
}

/** In dollars, or in tokens where a model has no price. */
export function formatNet({ net }: PairedArm): string {
  return net.costUsd === null
    ? `${formatChange(net.tokens, formatTokens)} tokens`
    : formatChange(net.costUsd, formatUsd);
}

/** `leftOut` has the commonest reason first. */
export function pairedVerdict(arms: PairedArm[], leftOut: LeftOutCount[]): PairedConclusion {
  const [original, rewritten, ...rivals] = arms;
  if (!original?.pairs || !rewritten) {
    const known = leftOut[0] && FAILURES[leftOut[0].reason];
    const why = leftOut.map(
      ({ reason, histories }) => `${LEFT_OUT[reason]} (${formatCountOf(histories, "history", "histories")}).`,
    );
    return failure(
      known?.headline ?? "No history could be compared",
      why.join(" ") || "None was played to its end.",
      known?.advice,
    );
  }
  if (rewritten.pairs === 0 && rewritten.rewrites) {
    return failure(
      "Every rewrite was rejected",
      `The fidelity check passed none of ${formatCountOf(original.pairs, "history", "histories")}: ${describeRejections(rewritten.rewrites)}.`,
      "Choose a stronger compressor, or allow a larger record.",
    );
  }

  const size = formatPercent(Math.abs(rewritten.medianChange ?? 0));
  const finding = rewritten.finding ?? "too-few-pairs";
  const headline = {
    shorter: `After a rewrite, the next reasoning is ${size} shorter`,
    longer: `After a rewrite, the next reasoning is ${size} longer`,
    "no-clear-change": "A rewrite makes no clear change to the next reasoning",
    "too-few-pairs": `Not enough evidence: ${formatCountOf(rewritten.pairs, "pair")}, of the ${MIN_PAIRS} needed`,
  }[finding];
  const interval = formatMedianInterval(rewritten);
  const others = rivals.map(
    (arm) =>
      `${arm.label.toLowerCase()} ${arm.pairs > 0 ? formatMedian(arm) : "unknown"} (${formatCountOf(arm.pairs, "pair")})`,
  );
  const sentence = [
    `The median change is ${formatMedian(rewritten)}${interval ? ` (95% interval ${interval})` : ""}: shorter in ${formatCount(rewritten.shorter)} of ${formatCountOf(rewritten.pairs, "pair")}, and longer in ${formatCount(rewritten.longer)}.`,
    `With the rewrites paid for, the net spend is ${formatNet(rewritten)}.`,
    `The other variants: ${others.join(", ")}.`,
  ];
  return { finding, headline, sentence: sentence.join(" ") };
}
