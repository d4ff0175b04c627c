import { formatCount, formatCountOf } from "@/lib/engine/format";
import type { StrategyResult } from "./results";
import { rejectedTexts, type WritingTally } from "./writing-tally";

export interface Caveat {
  label: string;
  explanation: string;
  /** It rules the strategy out. */
  blocking: boolean;
}

export const DROPS_REASONING =
  "This model binds its reasoning to the history before it. After an edit the provider refuses the request, unless the client tells it to drop that reasoning. The figures assume that it does.";

function writingCaveat(writing: WritingTally): Caveat {
  const [rejected, texts] = [rejectedTexts(writing), formatCountOf(writing.texts, "text")];
  if (rejected === writing.texts) {
    const explanation = `A model wrote ${texts} and none passed its check. The row shows the cost of a summarising model that failed, and says nothing of the strategy.`;
    return { label: "Every text rejected", explanation, blocking: true };
  }
  const explanation = `A model wrote ${texts}, of which ${formatCount(rejected)} failed a check and went unused. Sizes, its cost and facts kept come from what it wrote.`;
  return { label: "Model-written", explanation, blocking: false };
}

export const isRuledOut = (result: StrategyResult) => caveatsOf(result).some(({ blocking }) => blocking);

/** What a reader must know before trusting a strategy's figures. */
export function caveatsOf(result: StrategyResult): Caveat[] {
  const caveats: (Caveat | false)[] = [
    !result.feasible && {
      label: "Not feasible",
      explanation: `The prompt is over the context limit in ${formatCountOf(result.overflowCalls, "call")}.`,
      blocking: true,
    },
    result.acceptance === "rejected" && {
      label: "Rejected",
      explanation:
        "The provider requires the reasoning of an open tool loop to be sent back, and would refuse these requests.",
      blocking: true,
    },
    result.reasoningSealed === "all" && {
      label: "Not possible",
      explanation:
        "This model's reasoning is signed or encrypted, so it cannot be edited. No saving is claimed for it.",
      blocking: true,
    },
    result.reasoningSealed === "some" && {
      label: "Partly possible",
      explanation:
        "Some of the reasoning is signed or encrypted. That part is left as it is, and no saving is claimed for it.",
      blocking: false,
    },
    result.acceptance === "drops-reasoning" && {
      label: "Drops reasoning",
      explanation: DROPS_REASONING,
      blocking: false,
    },
    result.writing !== undefined && writingCaveat(result.writing),
    result.usesStandIn && {
      label: "Estimated summary",
      explanation:
        "Excerpts take the place of text that a model would write. They are billed at their budget and count for no facts kept.",
      blocking: false,
    },
  ];
  return caveats.filter((caveat) => caveat !== false);
}
