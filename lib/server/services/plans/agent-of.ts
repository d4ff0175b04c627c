import { agentFor } from "@/lib/engine/plan/agents";
import { nameOf } from "@/lib/engine/plan/candidates";
import { ownFormatOf } from "@/lib/engine/replay/trace-facts";
import { modelRules } from "@/lib/engine/trace/model-rules";

interface Logged {
  /** A format's id. */
  agent: string;
  models: string[];
  tags?: Record<string, string>;
}

/** The agent under which a plan lists a trace. */
export function plannedAs({ agent, models, tags = {} }: Logged): string {
  const format = ownFormatOf({ format: agent, tags });
  const { provider } = modelRules(models[0] ?? null);
  return nameOf(agentFor({ format, provider, windowTokens: null, longCacheLifetime: false }));
}
