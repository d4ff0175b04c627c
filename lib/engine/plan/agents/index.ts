import type { AgentFacts } from "@/lib/engine/replay/trace-facts";
import type { Agent } from "./agent";
import { anthropicApi } from "./anthropic-api";
import { claudeCode } from "./claude-code";
import { codex } from "./codex";
import type { Lines, Route } from "./connect";
import { geminiCli } from "./gemini-cli";
import { miniSweAgent } from "./mini-swe-agent";
import { openAiApi } from "./openai-api";
import { opencode } from "./opencode";
import { openHands } from "./openhands";
import { pi } from "./pi";
import { sweAgent } from "./swe-agent";

export type { Agent, Recipe } from "./agent";

/** The first match wins, so the providers, which serve any format, come last. */
export const AGENTS: Agent[] = [
  claudeCode,
  codex,
  miniSweAgent,
  geminiCli,
  opencode,
  pi,
  sweAgent,
  openHands,
  anthropicApi,
  openAiApi,
];

/** The lines that put an agent behind the gateway. Null if it has none for this provider. */
export function connectionOf(agent: string, route: Route): Lines | null {
  return AGENTS.find(({ name }) => name === agent)?.connect?.(route) ?? null;
}

export function agentFor(facts: AgentFacts): Agent | null {
  return AGENTS.find((agent) => agent.serves(facts)) ?? null;
}
