import type { RunPlan } from "./plan";

export interface RunTemplate {
  name: string;
  label: string;
  explanation: string;
  plan: Pick<RunPlan, "environment" | "specs" | "steps" | "budgetTokens">;
}

/** The warehouse experiments of SKILL.state (Badhe, Tiwari and Chung, arXiv 2608.26263). */
export const TEMPLATES: readonly RunTemplate[] = [
  {
    name: "horizons",
    label: "Sweep over horizons",
    explanation: "Full history, a running summary, state with history and state alone, from 10 to 200 steps.",
    plan: {
      environment: "warehouse",
      specs: ["full-history", "memory", "stateful:position=before", "state"],
      steps: [10, 25, 50, 100, 200],
    },
  },
  {
    name: "equal-budget",
    label: "Equal budget",
    explanation: "A window, a capped summary and a state, each held to the same small prompt for 100 steps.",
    // The paper's state prompt is about 1,800 characters.
    plan: {
      environment: "warehouse",
      specs: ["full-history", "window", "summary", "state"],
      steps: [100],
      budgetTokens: 450,
    },
  },
];
