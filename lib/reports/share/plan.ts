import type { Advice } from "@/lib/engine/plan/advice";
import { AGENTS } from "@/lib/engine/plan/agents";
import { byChoice } from "@/lib/engine/plan/floors";
import { inHeadline } from "@/lib/engine/plan/lever";
import type { Choice, Plan } from "@/lib/engine/plan/shape";
import { renameTraces } from "../rename-traces";
import type { Extra } from "./extras";

const UNLISTED = /(?<=\bunlist:\s*names\s*=)[^+"\\]*(?:\\.[^+"\\]*)*/g;

const WITHHELD = "The text holds names that were left out of this link.";

const showsSetup = (extras: Extra[]) => extras.includes("setup") || extras.includes("projects");

/** Numbers the names in every `unlist` spec. A plan's are codes, against which a guess could still be checked. */
export function withoutUnlisted<Value>(value: Value, extras: Extra[]): Value {
  if (showsSetup(extras)) return value;
  const met: string[] = [];
  const numberOf = (name: string) => met.indexOf(name) + 1 || met.push(name);
  return JSON.parse(JSON.stringify(value).replace(UNLISTED, (names) => names.split("/").map(numberOf).join("/")));
}

/** Whether the text that applies a spec names what the sharer has not added: tools and the like, or a logged model. */
function isPrivate(agent: string, spec: string | null, extras: Extra[]): boolean {
  const stages = spec?.split("+").map((stage) => stage.split(":")[0]) ?? [];
  const perModel = AGENTS.find(({ name }) => name === agent)?.levers.filter((lever) => lever.perModel) ?? [];
  const namesModel = perModel.some(({ specs }) => stages.includes(specs[0]?.split(":")[0]));
  return (stages.includes("unlist") && !showsSetup(extras)) || (namesModel && !extras.includes("models"));
}

function sharedChoice(agent: string, choice: Choice, extras: Extra[]): Choice {
  const hidden = choice.items.filter(({ text, spec }) => text !== null && isPrivate(agent, spec, extras));
  return {
    ...choice,
    items: choice.items.map((item) => (hidden.includes(item) ? { ...item, settings: {}, text: null } : item)),
    pastes: choice.pastes.map((paste) => (hidden.some(inHeadline) ? { ...paste, settings: {}, text: "" } : paste)),
  };
}

/** What a link may hold of a plan. Its traces keep the names that they are given here, and lose their ids. */
export function sharedPlan(plan: Plan, extras: Extra[]): Plan {
  const agents = plan.agents.map((own) => ({
    ...own,
    choices: byChoice((choice) => sharedChoice(own.agent, own.choices[choice], extras)),
  }));
  return renameTraces({ ...plan, agents }, ({ name }) => ({ id: "", name }));
}

export function sharedAdvice(advice: Advice, extras: Extra[]): Advice {
  const ownChanges = advice.ownChanges.map(({ best, ...change }) => {
    const isHidden = best && isPrivate(change.agent, best.claim.spec, extras);
    return { ...change, best: isHidden ? { ...best, recipe: { ...best.recipe, text: "", note: WITHHELD } } : best };
  });
  return { ...advice, ownChanges };
}
