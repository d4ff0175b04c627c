import type { Range } from "@/lib/replay/results";
import { sum } from "@/lib/stats/basics";
import { savingShare } from "@/lib/verdict/sentence";
import type { AdvisedGroup } from "./report";

/** The share that the best setting saves on the traces that were searched, applied to all of the group's spend. */
export function groupSavingUsd({ search, usd }: AdvisedGroup): Range | null {
  if (search.status !== "done" || !search.verdict.winner) return null;
  const { low, high } = savingShare(search.verdict.winner);
  return { low: low * usd, high: high * usd };
}

/** Groups share no trace, so their savings add up. */
export function totalSavingUsd(groups: AdvisedGroup[]): Range | null {
  const savings = groups.flatMap((group) => groupSavingUsd(group) ?? []);
  if (savings.length === 0) return null;
  return { low: sum(savings.map(({ low }) => low)), high: sum(savings.map(({ high }) => high)) };
}
