import { formatCountOf } from "@/lib/engine/format";
import type { Budget } from "@/lib/server/services/budgets/list";

/** How this month's budgets stand, in a sentence. */
export function describeBudgets(budgets: Budget[]): string {
  const count = (wanted: Budget["state"]) => budgets.filter(({ state }) => state === wanted).length;
  const troubles = Object.entries({
    "used up": count("over"),
    "heading over": count("heading-over"),
    unpriced: count("unknown"),
  });
  const [first, ...others] = troubles.filter(([, number]) => number > 0);
  if (budgets.length === 1) return `This month's budget is ${first?.[0] ?? "holding"}.`;
  if (!first) return `All ${budgets.length} budgets are holding this month.`;
  const are = ([trouble, number]: [string, number]) => `${number === 1 ? "is" : "are"} ${trouble}`;
  const rest = others.map((other) => `, and ${other[1]} ${are(other)}`).join("");
  return `${first[1]} of this month's ${formatCountOf(budgets.length, "budget")} ${are(first)}${rest}.`;
}
