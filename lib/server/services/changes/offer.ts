import { DEFAULT_CHOICE } from "@/lib/engine/plan/floors";
import { headlineItems } from "@/lib/engine/plan/words";
import { headlineSaving } from "@/lib/reports/review/plan";
import { storedPlan } from "../plans/current";
import { hasOnlySamples, standingPlan } from "../plans/standing";
import { defineService } from "../service";
import { keepCurrent } from "../standing";
import { savedByDay, totalOf } from "./savings";

/** The current plan's headline, and what has been saved so far. It is for the sample data until there is any other. */
export const getSavingOnOffer = defineService({
  role: "viewer",
  async run(context) {
    const { status } = await keepCurrent(context, standingPlan);
    const generated = await hasOnlySamples(context);
    const stored = status === "empty" ? undefined : await storedPlan(context);
    return {
      ...{ status, generated },
      saving: stored ? headlineSaving(stored.plan, DEFAULT_CHOICE) : null,
      settings: stored?.plan.agents.flatMap(({ choices }) => headlineItems(choices[DEFAULT_CHOICE])).length ?? 0,
      period: stored ? { from: stored.from, to: stored.to } : null,
      confirmedUsd: totalOf(await savedByDay(context, { generated })),
    };
  },
});
