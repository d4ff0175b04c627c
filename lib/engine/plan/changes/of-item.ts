import { parseSpec } from "@/lib/engine/strategies/spec";
import type { PlanItem } from "../shape";
import { ownLever } from "./kind";
import { changedSetting, type Setting } from "./setting";

type Item = Pick<PlanItem, "id" | "tier" | "title" | "spec">;

/** An item without a spec has its value only in its title, unless its agent has a setting for it. */
const MODEL = /^(?:Move to|Run sub-agents on) (\S+?)(?:,|\.?$)/;
const EFFORT = / to (\w+)\.?$/;

function fieldsOf(agent: string, { id, tier, title, spec }: Item): object | undefined {
  if (id === "effort") return { kind: "effort", effort: EFFORT.exec(title)?.[1] };
  if (id.endsWith("-model")) return { kind: "model", model: MODEL.exec(title)?.[1], subagents: id.startsWith("sub") };
  const [stage] = spec && tier !== 3 ? parseSpec(spec).stages : [];
  const { trigger, chars, only, ttl, subagents, tier: served, names } = stage?.options ?? {};
  switch (stage?.name) {
    case "summary":
      return { kind: "compaction", tokens: Number(trigger) + (ownLever(agent, "summary")?.reserveTokens ?? 0) };
    case "truncate":
      return { kind: "output-limit", chars, tools: only };
    case "cache":
      return { kind: "cache-lifetime", ttl: ttl === "recorded" ? subagents : ttl, subagents: ttl === "recorded" };
    case "service":
      return { kind: "service", tier: served };
    case "unlist":
      return { kind: "switch-off", names: String(names).split("/") };
  }
}

/** What to look for in the logs once a team has taken an item of its plan. */
export function settingOfItem(agent: string, item: Item): Setting {
  return changedSetting.safeParse(fieldsOf(agent, item)).data ?? { kind: "other" };
}
