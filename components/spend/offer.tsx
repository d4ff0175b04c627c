import { planHref } from "@/components/changes/href";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { TextLink } from "@/components/ui/link";
import type { Figure } from "@/components/ui/stat";
import { formatCountOf, formatPercent } from "@/lib/engine/format";
import { joinGiven } from "@/lib/engine/lists";
import { formatAbout, formatDollars } from "@/lib/engine/plan/words";
import { formatPeriod } from "@/lib/reports/review/period";
import type { getSavingOnOffer } from "@/lib/server/services/changes/offer";

type Offer = Awaited<ReturnType<typeof getSavingOnOffer>>;

const WITHOUT = {
  empty: "These logs hold nothing to replay.",
  working: "Replaying the logs…",
  failed: "The replay failed.",
  ready: "No setting was seen to save enough.",
};

function describeOffer({ status, saving, settings }: Offer): Pick<Figure, "value"> & { words: string } {
  if (!saving || saving.share.mid <= 0)
    return { value: status === "ready" ? "None found" : "–", words: WITHOUT[status] };
  const dollars = saving.monthlyUsd ?? saving.usd;
  const share = formatPercent(saving.share.mid);
  const how = settings > 0 ? ` with ${formatCountOf(settings, "setting")}` : "";
  if (!dollars) return { value: share, words: `Simulated${how}.` };
  return {
    value: (
      <>
        {formatAbout(dollars.mid)}{" "}
        {saving.monthlyUsd && <span className="font-normal text-muted text-sm">a month</span>}
      </>
    ),
    words: `${share}${how}, likely ${formatDollars(dollars)}. Simulated.`,
  };
}

export function offerFigure(offer: Offer): Figure {
  const { value, words } = describeOffer(offer);
  const { status, period, confirmedUsd } = offer;
  return {
    label: "Saving on offer",
    explanation: joinGiven([
      `What the plan’s balanced choice saves in a replay of the logs${period ? ` of ${formatPeriod(period)}` : ""}.`,
      "It does not follow this page’s period.",
    ]),
    value,
    hint: (
      <>
        {words} {confirmedUsd && confirmedUsd.mid > 0 && `Saved so far: about ${formatAbout(confirmedUsd.mid)}. `}
        <TextLink href={planHref()}>See the plan</TextLink>
        {status === "working" && <AutoRefresh everyMs={3_000} />}
      </>
    ),
  };
}
