import { formatTokens } from "@/lib/engine/format";
import { parseSpec } from "@/lib/engine/strategies/spec";
import type { Stage } from "@/lib/engine/strategies/types";
import type { Agent } from "./agents";
import type { AgentLever } from "./agents/agent";

/** Every combination of the options' values, as specs. */
function grid(name: string, options: Record<string, (number | string | boolean)[]>): string[] {
  let combinations: string[][] = [[]];
  for (const [option, values] of Object.entries(options)) {
    combinations = combinations.flatMap((chosen) => values.map((value) => [...chosen, `${option}=${value}`]));
  }
  return combinations.map((chosen) => `${name}:${chosen}`);
}

type Options = Stage["options"];

interface Family {
  specs: string[];
  title(options: Options): string;
  risk: string;
  factsUnknown?: true;
}

const EDGE = [true];
/** As the gateway and the library apply them, so that the tool and the longer placeholders are paid for. */
const RECALL = [true];
/** As a number of steps. */
const NEVER = 1000;
/** More than anyone types in one conversation. */
const ALL_REQUESTS = [100_000];

function whenMasked({ idle, min, every }: Options): string {
  if (idle) return `After a pause of ${Number(idle) / 60} minutes${every === NEVER ? "" : ` and every ${every} steps`}`;
  if (min) return `Whenever it frees ${formatTokens(Number(min))} tokens`;
  return every === 1 ? "At every step" : `Every ${every} steps`;
}

/** By the name of the strategy. Each needs the gateway or code. */
const FAMILIES: Record<string, Family> = {
  mask: {
    specs: [
      ...grid("mask", { keep: [30, 10, 3], every: [NEVER, 60], idle: [300], breakpoint: EDGE, recall: RECALL }),
      ...grid("mask", { keep: [40, 20, 10, 3], every: [100, 50, 25], breakpoint: EDGE, recall: RECALL }),
      ...grid("mask", { keep: [10, 3], min: [60_000, 20_000], breakpoint: EDGE, recall: RECALL }),
      ...grid("mask", { keep: [10, 3], every: [10, 1], breakpoint: EDGE, recall: RECALL }),
    ],
    title: (options) => `${whenMasked(options)}, mask all but the last ${options.keep} tool results.`,
    risk: "The agent must ask for an old result back to see it.",
  },
  summary: {
    specs: grid("summary", {
      trigger: [450_000, 340_000, 260_000, 200_000, 160_000, 130_000, 100_000, 80_000, 60_000, 45_000, 32_000, 16_000],
      keep: [10],
      keepUser: ALL_REQUESTS,
    }),
    title: ({ trigger, keep }) =>
      `At ${formatTokens(Number(trigger))} tokens, summarise all but the user’s messages and the last ${keep} steps.`,
    risk: "A summary can leave out a detail or a decision that the agent needs later.",
  },
  window: {
    specs: [
      ...grid("window", { steps: [80, 40], every: [100, 60, 30], keepUser: ALL_REQUESTS }),
      ...grid("window", { steps: [20, 10], every: [100, 60, 30, 15], keepUser: ALL_REQUESTS }),
    ],
    title: ({ steps, every }) => `Every ${every} steps, drop all but the user’s messages and the last ${steps} steps.`,
    risk: "The agent forgets its own older steps, and nothing tells it so.",
  },
  truncate: {
    specs: grid("truncate", { tokens: [16_000, 8000, 4000, 2000, 1000], recall: RECALL }),
    title: ({ tokens }) => `Cut every tool’s results to ${formatTokens(Number(tokens))} tokens.`,
    risk: "The agent sees the middle of a long result only if it asks for it back.",
  },
  state: {
    specs: grid("state", { keep: [10, 0], keepUser: ALL_REQUESTS }),
    factsUnknown: true,
    title: ({ keep }) =>
      `Replace the history with a JSON state, the user’s messages and the last ${keep ? `${Number(keep) + 1} steps` : "observation"}.`,
    risk: "The agent knows only what it writes into its state.",
  },
  memory: {
    specs: grid("memory", { keep: [10] }),
    factsUnknown: true,
    title: ({ keep }) => `Fold all but the last ${keep} steps into a running summary.`,
    risk: "Each rewrite of the summary can lose a detail.",
  },
  "drop-reasoning": {
    specs: grid("drop-reasoning", { from: ["earlier-turns", "all-steps"] }),
    title: ({ from }) =>
      `Leave the reasoning of ${from === "all-steps" ? "past steps" : "earlier turns"} out of the prompt.`,
    risk: "The agent may have to think a problem through again.",
  },
  "trim-reasoning": {
    specs: grid("trim-reasoning", { tokens: [200] }),
    title: ({ tokens }) => `Keep only the last ${tokens} tokens of each step’s reasoning.`,
    risk: "The agent loses how it reached its conclusions.",
  },
  "rewrite-reasoning": {
    specs: grid("rewrite-reasoning", { ratio: [0.3] }),
    factsUnknown: true,
    title: () => "Have a model rewrite each step’s reasoning into a short record.",
    risk: "A record can misstate what the agent had worked out.",
  },
};

const NEED_A_TEST = Object.entries(FAMILIES).map(([id, { specs, title, ...rest }]): AgentLever => {
  const titles = new Map(specs.map((spec) => [spec, title(parseSpec(spec).stages[0]?.options ?? {})]));
  return { id, tier: 3, specs, option: (spec) => ({ title: titles.get(spec) ?? spec, ...rest, remedy: null }) };
});

/** The agent's own settings, then the families of strategy that it has no setting for. */
export function leversOf(agent: Agent | null): AgentLever[] {
  const own = agent?.levers ?? [];
  const stages = own.flatMap(({ specs }) => specs.slice(0, 1).flatMap((spec) => parseSpec(spec).stages));
  return [...own, ...NEED_A_TEST.filter(({ id }) => !stages.some(({ name, options }) => name === id && !options.only))];
}

export const specsOf = (agent: Agent | null) => leversOf(agent).flatMap(({ specs }) => specs);
