import { formatDate, formatDateTime, formatPercent, formatTokens, formatUsd } from "@/lib/engine/format";
import type { ExperimentDetail } from "@/lib/server/services/experiments/get";
import type { Allowance } from "@/lib/server/services/written/allowance";

/** Each cap that is set, with what has been spent under it. */
export function capsOf({ maxUsd, maxTokens, spentUsd, spentTokens }: Allowance) {
  const caps = [
    maxUsd && { spent: formatUsd(spentUsd), cap: formatUsd(maxUsd), share: spentUsd / maxUsd },
    maxTokens && {
      spent: formatTokens(spentTokens),
      cap: `${formatTokens(maxTokens)} tokens`,
      share: spentTokens / maxTokens,
    },
  ];
  return caps.flatMap((cap) => cap || []);
}

type Outlook = ExperimentDetail["cap"];

export const describeForecast = ({ reachedAt, level }: Outlook) =>
  reachedAt ? `At this pace it is reached on ${(level === "near" ? formatDateTime : formatDate)(reachedAt)}.` : "";

/** Null while the cap is far off. */
export function capWarning(cap: Outlook) {
  const { level, mode, share } = cap;
  if (level === "fine") return null;
  const stops = mode === "stop";
  if (level === "near") {
    const after = stops ? "Requests are refused from then on." : "Requests go on after that.";
    const text = `${formatPercent(share)} of the cap is spent. ${describeForecast(cap)} ${after}`;
    return { isRefusing: false, label: `${formatPercent(share)} of its cap`, text };
  }
  return stops
    ? {
        isRefusing: true,
        label: "Stopped at its cap",
        text: "Requests are being refused: the cap has no room for them.",
      }
    : { isRefusing: false, label: "Past its cap", text: "The cap is passed. Requests still go through." };
}

/** Calls without a price are known only by their tokens. */
export const describeSpent = ({ spentUsd, spentTokens }: Allowance) =>
  spentUsd === 0 && spentTokens > 0 ? `${formatTokens(spentTokens)} tokens` : formatUsd(spentUsd);
