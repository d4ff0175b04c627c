import type { Scenario } from "../run-scenario";
import type { GatewayRun, Upstream } from "./behind";
import { GEMINI, named } from "./gemini-cli";

/** An agent on one API. It does the long task unchanged, then under each strategy. */
export interface GatewayCase {
  agent: string;
  /** Tells two cases of one agent apart. */
  note?: string;
  upstream: Upstream;
  /** Changes the long task. */
  task?(long: Scenario): Scenario;
  /** In place of every strategy that the gateway offers. */
  specs?: string[];
  /** By a strategy's name, where its usual options leave this agent's bill nearly as it is. */
  options?: Record<string, string>;
  /** By a strategy's name, the gap that is allowed where the prediction is known to miss the usual one. */
  misses?: Record<string, number>;
  /** The strategies, by name, that run without `RIG_ALL`. */
  sample?: string[];
  /** More that must hold for a run under a strategy. */
  check?(changed: GatewayRun, plain: GatewayRun): void;
}

/** Codex gives a sub-agent a copy of the history unless told not to, and a replay takes that copy for its opening. */
const startingFresh: Scenario["around"] = (script) => (prompt, request) => {
  const reply = script(prompt, request);
  const fresh = (call) =>
    call.name === "spawn_agent" ? { ...call, input: { ...call.input, fork_turns: "none" } } : call;
  return { ...reply, calls: reply.calls?.map(fresh) };
};

const SONNET = { provider: "anthropic", model: "claude-sonnet-4-6" };

export const GATEWAY_CASES: GatewayCase[] = [
  {
    agent: "claude-code",
    upstream: { provider: "anthropic", model: "claude-opus-5-6", linesOf: "Claude Code" },
    options: { state: "cap=1000" },
    sample: ["summary"],
  },
  {
    agent: "codex",
    upstream: { provider: "openai", model: "gpt-6.3-astra", linesOf: "Codex" },
    task: (long) => ({ ...long, around: startingFresh }),
    sample: ["mask"],
  },
  {
    agent: "gemini-cli",
    upstream: GEMINI,
    task: named,
    options: { window: "steps=4,every=6" },
    // A replay takes Gemini's cache to grow in steps of 2,048 tokens, and the scripted one has no steps.
    misses: { memory: 0.1, state: 0.1, stateful: 0.1 },
  },
  {
    agent: "opencode",
    upstream: { ...SONNET, linesOf: "opencode" },
    options: { summary: "trigger=40000,cap=1000,keep=2" },
  },
  { agent: "mini-swe-agent", upstream: { ...SONNET, linesOf: "mini-swe-agent" } },
  {
    agent: "mini-swe-agent",
    note: "Chat Completions",
    upstream: { provider: "openai", model: "gpt-5.4", linesOf: "mini-swe-agent" },
    task: (long) => ({ ...long, model: "openai/gpt-5.4" }),
    options: { window: "steps=4,every=6" },
  },
];
