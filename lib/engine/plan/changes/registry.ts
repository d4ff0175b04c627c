import type { Change, Kind } from "./kind";
import { cacheLifetime, service } from "./kinds/billing";
import { compaction } from "./kinds/compaction";
import { model } from "./kinds/model";
import { outputLimit } from "./kinds/output-limit";
import { switchOff } from "./kinds/switch-off";
import { effort, other } from "./kinds/unreplayed";
import type { Setting, SettingOf } from "./setting";

const KINDS: { [Name in Setting["kind"]]: Kind<SettingOf<Name>> } = {
  compaction,
  "output-limit": outputLimit,
  model,
  effort,
  "cache-lifetime": cacheLifetime,
  service,
  "switch-off": switchOff,
  other,
};

export const kindOf = ({ setting }: Change): Kind => KINDS[setting.kind];

export const methodOf = (change: Change): "replay" | "matched" => (kindOf(change).undo ? "replay" : "matched");

/** Two changes with the same name here would explain the same dollars, so a trace counts for only one of them. */
export function claimOf(change: Change): string {
  const { setting } = change;
  if (methodOf(change) === "matched") return "matched";
  const isMcp = setting.kind === "output-limit" && setting.tools?.startsWith("mcp__") === true;
  const part = "subagents" in setting ? setting.subagents : "names" in setting ? setting.names.toSorted() : isMcp;
  return `${setting.kind} ${part}`;
}
