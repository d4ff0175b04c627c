import { eq, inArray } from "drizzle-orm";
import { currentPlans } from "@/db/schema/standing";
import { traces } from "@/db/schema/traces";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import type { Plan } from "@/lib/engine/plan/shape";
import { renameTraces, tracesIn } from "@/lib/reports/rename-traces";
import { own } from "../own";
import { defineService, type Scope } from "../service";
import { keepCurrent } from "../standing";
import { hasOnlySamples, standingPlan } from "./standing";

/** The plan as it was last worked out, unless that was for sample data and there are real logs now. */
export async function storedPlan(scope: Scope) {
  return own(scope, currentPlans).find(eq(currentPlans.generated, await hasOnlySamples(scope)));
}

export function itemIn(plan: Plan | null | undefined, key: { agent: string; choice: ChoiceName; itemId: string }) {
  return plan?.agents
    .find(({ agent }) => agent === key.agent)
    ?.choices[key.choice].items.find(({ id }) => id === key.itemId);
}

async function withTitles(scope: Scope, plan: Plan): Promise<Plan> {
  const ids = [...new Set(tracesIn(plan).map(({ id }) => id))];
  const { id, title, name } = traces;
  const rows = await own(scope, traces).select({ id, title, name }, inArray(id, ids));
  return renameTraces(plan, (trace) => {
    const row = rows.find(({ id }) => id === trace.id);
    return row ? { id: row.id, name: row.title ?? row.name } : { id: "", name: "A deleted trace" };
  });
}

/** The plan for the workspace's latest logs. While a new one is being worked out, it gives the last. */
export const getCurrentPlan = defineService({
  role: "viewer",
  async run(context) {
    const state = await keepCurrent(context, standingPlan);
    const stored = state.status === "empty" ? undefined : await storedPlan(context);
    return {
      ...state,
      generated: await hasOnlySamples(context),
      period: stored ? { from: stored.from, to: stored.to } : null,
      traces: stored?.traces ?? 0,
      seatValueUsd: stored?.seatValueUsd ?? 0,
      plan: stored ? await withTitles(context, stored.plan) : null,
    };
  },
});
