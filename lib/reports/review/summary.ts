import { formatCountOf, formatPercent, formatUsd } from "@/lib/engine/format";
import { describeTotal } from "@/lib/engine/plan/changes/words";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import type { PlanItem } from "@/lib/engine/plan/shape";
import { formatAbout, headlineItems } from "@/lib/engine/plan/words";
import type { PeriodSavings } from "../schemas/savings";
import { whatTheTotalLacks } from "./lacks";
import { isOn, settingOf } from "./plan";
import type { Decision, ReviewReport } from "./report";

export function describeRunRate({ cash }: ReviewReport): string | null {
  const monthlyUsd = cash?.runRate.monthlyUsd ?? null;
  if (!cash || monthlyUsd === null) return null;
  const { seatFeesUsd } = cash.runRate;
  return `The run rate is about ${formatAbout(monthlyUsd)} a month${seatFeesUsd ? `, plus ${formatAbout(seatFeesUsd)} for seats` : ""}`;
}

export function describeSaved({ changes, savedUsd }: PeriodSavings): string {
  if (savedUsd) return `In this period, the team’s changes ${describeTotal(savedUsd)}`;
  return changes.length > 0
    ? "No saving is confirmed for this period"
    : "No change was made by the period’s end, so no saving is claimed";
}

interface Choice {
  agent: string;
  setting: string;
  decision?: Decision;
  /** What the plan says of it, unless the decision was on another value or the advice has since gone. */
  item?: PlanItem;
}

/** What was decided, and then what the plan's headline holds that was not. */
export function choicesOf({ plan, decisions = [], groups }: ReviewReport, choice: ChoiceName): Choice[] {
  const agents = plan?.agents.map(({ agent, choices }) => ({ agent, offered: choices[choice] })) ?? [];
  const decided = decisions.map((decision) => {
    const items = agents.find(({ agent }) => agent === decision.agent)?.offered.items;
    const item = items?.find((one) => one.id === decision.item && settingOf(one) === decision.setting);
    return { agent: decision.agent, setting: decision.setting, decision, item };
  });
  const onGroups = groups.flatMap(({ agent, decision }) =>
    decision ? { agent, setting: decision.setting, decision } : [],
  );
  const open = agents.flatMap(({ agent, offered }) =>
    headlineItems(offered)
      .filter((item) => !decisions.some(isOn(agent, item)))
      .map((item) => ({ agent, setting: settingOf(item), item })),
  );
  return [
    ...decided,
    ...onGroups,
    ...open.sort((a, b) => (b.item.saving.usd?.mid ?? 0) - (a.item.saving.usd?.mid ?? 0)),
  ];
}

export function describePrices({ prices: { discount, overrides } }: ReviewReport): string {
  if (discount === null || overrides === null) return "Costs are at the team’s own rates, which this copy leaves out.";
  const list = discount > 0 ? `list prices less a ${formatPercent(discount, 1)} discount` : "list prices";
  return `Costs are ${list}${overrides > 0 ? `, with the team’s own rates for ${formatCountOf(overrides, "model")}` : ""}.`;
}

export function describeSeats({ cash }: ReviewReport): string {
  if (!cash || (cash.seatValueUsd === 0 && cash.seatFeesUsd === 0))
    return "Use under a subscription is valued at the same rates, and is not cash spent.";
  const fees =
    cash.seatFeesUsd === null ? "" : ` The seats cost ${formatUsd(cash.seatFeesUsd)}, which the total lacks.`;
  return `${formatUsd(cash.seatValueUsd)} of the total is the value of use under subscriptions, and is not cash spent.${fees}`;
}

/** All that stands between the total and an invoice. */
export function caveatsOf(report: ReviewReport): string[] {
  return [
    "It covers the logs that reached this server. Other machines, chat apps and other uses of the same accounts are not in it, nor are taxes and credits.",
    ...whatTheTotalLacks(report),
    `${describePrices(report)} ${describeSeats(report)}`,
  ];
}
