import type { RunPlan } from "./plan";

export interface RunTemplate {
  name: string;
  label: string;
  explanation: string;
  plan: Pick<RunPlan, "environment" | "specs" | "steps" | "budgetTokens"> & Partial<Pick<RunPlan, "rivals">>;
}

/** The warehouse experiments of SKILL.state (Badhe, Tiwari and Chung, arXiv 2608.26263), and one of Hristov's (arXiv 2611.03852). */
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
  {
    name: "compressors",
    label: "Own model or another as compressor",
    explanation:
      "Reasoning rewritten by the agent's model and by the summarising model, beside a variant that only lowers its effort.",
    plan: {
      environment: "tasks",
      specs: ["full-history", "rewrite-reasoning:ratio=0.5,min=30"],
      steps: [30],
      rivals: ["own-compressor", "low-effort"],
    },
  },
];
