import { formatCountOf, formatPercent } from "@/lib/engine/format";
import type { Spread } from "../shape";
import { formatAbout, formatDollars } from "../words";
import type { Setting } from "./setting";
import type { AdoptionStatus, ChangeResult, Verdict } from "./shape";

export const VERDICT_NAMES: Record<Verdict, string> = {
  confirmed: "Saving confirmed",
  "costs-more": "Costs more",
  unclear: "Adopted, saving unclear",
  "not-adopted": "Not adopted",
  already: "Already in use",
  "no-baseline": "No earlier logs",
  "no-sign": "No sign yet",
  invisible: "Not shown by logs",
  pending: "Reading the logs",
};

export const STATUS_NAMES: Record<AdoptionStatus, string> = {
  adopted: "Adopted",
  partly: "In some traces",
  "went-back": "Went back",
  "not-adopted": "Not adopted",
  already: "Had it already",
  "no-baseline": "No earlier logs",
  "no-sign": "No sign yet",
};

/** How a trace shows each kind of setting. */
export const SIGNS: Record<Setting["kind"], string> = {
  compaction:
    "A trace shows the new point when the agent compacts there, and the old one when a prompt goes past it. Shorter conversations show neither.",
  "output-limit":
    "A trace shows the new limit when the agent cuts a result at it, and the old one when a longer result is sent. Traces without a long result show neither.",
  model: "A trace counts for the model that most of its calls went to.",
  effort: "A trace counts for the effort that most of its calls were made at, where the log gives it.",
  "cache-lifetime": "A trace counts for the lifetime that most of its cache writes were billed at.",
  service: "A trace counts for the tier that most of its calls were billed at.",
  "switch-off": "A trace shows the change when its prompt lists tools or skills, and none of these.",
  other: "A trace shows the change when it has the change's tag.",
};

export const adoptersIn = ({ people }: Pick<ChangeResult, "people">) => people.filter(({ since }) => since).length;

const lossOf = ({ low, mid, high }: Spread): Spread => ({ low: -high, mid: -mid, high: -low });

/** "$120 (likely $95–140)". */
const formatLikely = (usd: Spread) => `${formatAbout(usd.mid)} (likely ${formatDollars(usd)})`;

export const describeTotal = (usd: Spread) =>
  usd.mid < 0 ? `cost about ${formatLikely(lossOf(usd))} more` : `saved about ${formatLikely(usd)}`;

const NOTHING_CLAIMED: Record<Exclude<Verdict, "confirmed" | "costs-more">, string> = {
  unclear: "It is in use, but too little priced work can be compared yet. No saving is claimed.",
  "not-adopted": "The logs since that date still show the old setting, so no saving is claimed.",
  already:
    "The logs show this setting before that date too, so no saving is claimed. If it began earlier, correct the date.",
  "no-baseline": "The logs show this setting, but no earlier ones show another, so no saving is claimed.",
  "no-sign": "Too few traces since that date show either setting, so no saving is claimed.",
  invisible: "Logs do not show this change, and no tag marks its traces, so no saving is claimed.",
  pending: "The logs are being read.",
};

/** The answer to "did it work?", in a sentence. */
export function describeOutcome({ verdict, saving }: Pick<ChangeResult, "verdict" | "saving">): string {
  if (!saving) return NOTHING_CLAIMED[verdict === "confirmed" || verdict === "costs-more" ? "unclear" : verdict];
  const { usd, share, traces } = saving;
  const work = `its adopters’ ${formatCountOf(traces, "trace")}`;
  if (verdict === "unclear")
    return `It is in use, but what it saved in ${work} lies between ${formatAbout(usd.low)} and ${formatAbout(usd.high)}. No saving is claimed.`;
  return `It has ${describeTotal(usd)}: ${formatPercent(Math.abs(share.mid))} of what ${work} would have cost.`;
}
