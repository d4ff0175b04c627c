import type { Work } from "@/components/report/screen";
import { formatCount, formatCountOf, formatPercent, formatTokens, formatUsd } from "@/lib/engine/format";
import { playersOf } from "@/lib/engine/lab/cast";
import type { Run } from "@/lib/reports/run/shape";

export function describeSpend({ cast, plan, spentUsd, spentTokens, lostCalls }: Run): string {
  if (playersOf(cast).every(({ connection }) => !connection)) return "The rule-based agent costs nothing.";
  const spent = [
    plan.maxUsd && `${formatUsd(spentUsd)} of a cap of ${formatUsd(plan.maxUsd)}`,
    plan.maxTokens && `${formatTokens(spentTokens)} tokens of a cap of ${formatTokens(plan.maxTokens)}`,
  ];
  const lost = lostCalls > 0 ? `, with ${formatCountOf(lostCalls, "call")} cut short and counted at worst` : "";
  return `Spent: ${spent.filter(Boolean).join(", and ")}${lost}.`;
}

/** `all` names its episodes or its histories, with their number. */
export function workOf(run: Run, all: string): Work {
  const { status, episodesDone } = run;
  const share = status === "done" ? 1 : run.progress;
  const played = `${formatCount(episodesDone)} of ${all}`;
  return {
    heading: status === "running" ? "Playing" : status === "done" ? "Working out the results" : "Stopping",
    label: "Steps played",
    done: run.kind === "paired" ? `${played} done.` : `${played} done, and ${formatPercent(share)} of the steps.`,
    share,
    note: describeSpend(run),
    left: false,
  };
}
