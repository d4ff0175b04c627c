import { listPricing } from "@/lib/engine/billing/price-book";
import { type Agent, agentFor } from "@/lib/engine/plan/agents";
import { settingOfItem } from "@/lib/engine/plan/changes/of-item";
import { chainOf } from "@/lib/engine/plan/stack";
import { compareTrace, outcomesOf } from "@/lib/engine/replay/compare";
import { sumTallies, tallyWeight } from "@/lib/engine/replay/tally";
import type { AgentFacts } from "@/lib/engine/replay/trace-facts";
import { BASELINE_SPEC } from "@/lib/engine/strategies/spec";
import type { Trace } from "@/lib/engine/trace/types";
import { readSessions } from "@/tests/read-sessions";
import type { RecipeCase, Setting } from "./case";

/** The scripted model fetches nothing again, so this is the end of the range at which the agent acts as it did. */
function replayed(traces: Trace[], spec: string) {
  const compared = traces.map((trace) => compareTrace(trace, { specs: [spec], scenario: {}, pricing: listPricing() }));
  return {
    facts: compared[0]?.agent,
    cost: tallyWeight(sumTallies(outcomesOf(compared, 0).map(({ tally }) => tally))),
  };
}

function changesFor(agent: Agent, facts: AgentFacts, setting: Setting) {
  if ("remedy" in setting) {
    const remedy = agent.remedy(setting.remedy, facts, setting.detail);
    return remedy ? [{ parts: remedy.parts, spec: setting.spec ?? null }] : [];
  }
  const lever = agent.levers.find(({ id }) => id === setting.lever);
  return (lever?.specs ?? []).flatMap((spec) => {
    const parts = lever?.option(spec, facts)?.remedy?.parts;
    return parts && agent.write(parts).some(({ text }) => setting.pastes.test(text)) ? { parts, spec } : [];
  });
}

/** What the product says, from an agent's logs, to paste for a case, and the share of the bill that this will save. */
export function adviceFor(logs: string, each: RecipeCase) {
  const traces = readSessions([logs], () => {});
  const { facts, cost } = replayed(traces, BASELINE_SPEC);
  const agent = facts && agentFor(facts);
  if (!agent) throw new Error(`The product knows no agent by the logs in ${logs}.`);
  const changes = [each, ...(each.also ?? [])].flatMap((setting) => {
    const found = changesFor(agent, facts, setting);
    if (found.length !== 1) throw new Error(`The product has ${found.length} texts for ${each.name}.`);
    return found;
  });
  const chain = chainOf(changes);
  return {
    change: { agent: agent.name, setting: settingOfItem(agent.name, { id: "", tier: 2, title: "", spec: chain }) },
    pastes: agent.write(changes.flatMap(({ parts }) => parts)),
    saving: chain === null ? null : 1 - replayed(traces, chain).cost / cost,
  };
}
