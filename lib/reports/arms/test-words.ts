import { formatChange, formatCount, formatCountOf, formatPercent, formatPoints } from "@/lib/engine/format";
import { joinGiven } from "@/lib/engine/lists";
import { directionOf, formatRange } from "@/lib/engine/range";
import { sumFields } from "@/lib/engine/stats/basics";
import { describeSpend } from "@/lib/engine/verdict";
import type { TestFigures, TestResult } from "../schemas/test-result";
import { MIN_TASKS } from "./sets";
import { pointsOf } from "./test-phrases";
import { MOST_UNFINISHED } from "./unfinished";

type Variant = TestFigures["variants"][number];
type Change = NonNullable<Variant["change"]>;

function headlineOf(
  { priced, acceptedLoss, variants }: TestFigures,
  { name, conversations }: Variant,
  change: Change,
): string {
  const { cost, quality, withheld } = change;
  const isSettled = quality !== null && quality.finding !== "not-enough-evidence";
  if (conversations === 0) return `Waiting for the first conversation under ${name}`;
  const { cutShort, running } = sumFields(variants, "cutShort", "running");
  if (withheld && !isSettled && cutShort > running) return `Too many conversations were cut short to judge ${name}`;
  if (!cost?.interval && !isSettled) return `Too early to judge ${name}`;
  const spend = cost ? describeSpend(directionOf(cost.interval), cost.mean, priced) : "has an unknown cost";
  const accuracy = {
    better: " and is more accurate",
    worse: " and is less accurate",
    "no-worse": ` and loses at most ${pointsOf(acceptedLoss)} of accuracy`,
    "not-enough-evidence": ", and its effect on accuracy is not settled",
    unmeasured: ", and its quality is unmeasured",
  }[quality?.finding ?? "unmeasured"];
  return `${name} ${spend}${accuracy}`;
}

function aboutCost({ priced }: TestFigures, baseline: Variant, { cost, withheld, paired }: Change): string {
  const what = priced ? "cost of" : "tokens in";
  if (withheld)
    return `No change in the ${what} a conversation is given, since those that were cut short or are still running could account for most of it.`;
  if (!cost)
    return `A comparison needs finished conversations of ${baseline.name} and of this variant from the same stage.`;
  const change = `Against ${baseline.name}${paired ? " on the same tasks" : ""}, the ${what} a conversation changed by ${formatChange(cost.mean)}`;
  return cost.interval
    ? `${change} (95% interval ${formatRange(cost.interval)}).`
    : `${change} so far, on too few conversations to tell that from chance.`;
}

function aboutQuality({ acceptedLoss }: TestFigures, { quality }: Change): string {
  if (!quality) return "Without outcomes on both sides, nothing here says whether the work is as good.";
  return joinGiven([
    `Accuracy changed by ${formatPoints(quality.mean)} points (${formatRange(quality, formatPoints)}).`,
    quality.finding === "not-enough-evidence" && `That cannot yet rule out a loss of ${pointsOf(acceptedLoss)}.`,
  ]);
}

function warningsOf({ variants, priced }: TestFigures): string[] {
  const among = (key: "cutShort" | "fellBack") =>
    variants
      .flatMap(({ name, conversations, [key]: count }) =>
        count > 0 ? `${formatCount(count)} of ${formatCount(conversations)} under ${name}` : [],
      )
      .join("; ");
  const [cutShort, fellBack] = [among("cutShort"), among("fellBack")];
  return [
    cutShort &&
      `Some conversations were cut short by the cap, a provider's error or a change to the test: ${cutShort}. They are left out of the means, and they widen the intervals.`,
    fellBack &&
      `In some conversations a request was sent without the strategy, which makes its effect look smaller: ${fellBack}.`,
    !priced && "Some conversations are unpriced, so tokens stand for cost. Set the model's price under Settings.",
  ].flatMap((text) => text || []);
}

const ASSUMPTIONS = [
  {
    topic: "Intervals",
    text: `They stay valid however often you look, so you may stop when they settle. The chance of any false verdict, on cost or accuracy and on any variant, is at most about 5%. They need ${formatCountOf(MIN_TASKS, "finished conversation")} on each side.`,
  },
  {
    topic: "Compared",
    text: "Only conversations that began in the same stage, with the same control share. Attempts at one task id are averaged first, and paired where both sides ran the task. Where the agent's address names the variant, a difference may come from who used it.",
  },
  {
    topic: "Unfinished",
    text: `A conversation is running until its turn ends, it has an outcome, or it is silent for 15 minutes. Those running or cut short are left out of the means, and the interval covers each going on to spend as much again as an expensive one. No change is given if they could account for most of a finding, or are over ${formatPercent(MOST_UNFINISHED)} of a side.`,
  },
  {
    topic: "Saving",
    text: "What the variant's conversations would have cost at the baseline's level, less what they did cost, with summaries and recalls. A prediction comes from a replay, which assumes that the agent acts the same.",
  },
];

export function testInWords(figures: TestFigures): TestResult {
  const [baseline] = figures.variants;
  const variants = figures.variants.map((variant) => {
    const { change } = variant;
    if (!change || !baseline) return { ...variant, change: null };
    const headline =
      (change.finding === "keep" ? `Keep ${baseline.name}: ` : "") + headlineOf(figures, variant, change);
    const sentence = joinGiven([
      aboutCost(figures, baseline, change),
      variant.conversations > 0 && aboutQuality(figures, change),
    ]);
    return { ...variant, change: { ...change, headline, sentence } };
  });
  return { ...figures, variants, warnings: warningsOf(figures), assumptions: ASSUMPTIONS };
}
