import type { ReactNode } from "react";
import type { AgentPlan, PlanItem } from "@/lib/engine/plan/shape";

/** Where a plan leads, for a reader who is signed in. */
export interface PlanLinks {
  /** The report that holds the plan. The workspace's current plan has none. */
  reportId?: string;
  /** More to do with an item. */
  action?(plan: AgentPlan, item: PlanItem): ReactNode;
  /** What the team has said of it. */
  remarks?(plan: AgentPlan, item: PlanItem): ReactNode;
}

export const anchorOf = (agent: string, { id }: PlanItem) => `${agent}-${id}`.toLowerCase().replace(/\W+/g, "-");
