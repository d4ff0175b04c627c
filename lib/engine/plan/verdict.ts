import { entryOf } from "@/lib/engine/lists";
import { parseSpec } from "@/lib/engine/strategies/spec";
import type { Advice } from "./advice";
import type { Recipe } from "./agents";
import { type Field, fieldsOf, type PlanTrace } from "./candidates";
import { toChoice } from "./choice";
import type { Candidate as Replayed } from "./claim";
import { choiceAt } from "./floors";
import { judge } from "./judge";
import type { ChoiceName } from "./lever";
import { scoresOf } from "./scores";
import type { Choice, Plan } from "./shape";
import { stackedUnder, triedAlone } from "./stack";
import { baselineOf, outcomeOf, type TraceSurvey } from "./survey";
import { headlineItems } from "./words";

type Searched = PlanTrace<TraceSurvey>;

/** How to apply each of a choice's own settings, and all of them together where the agent has a recipe for that. */
function recipesOf({ agent, traces }: Field, choice: Choice): Map<string | null, Recipe | null> {
  const chain = choice.spec && parseSpec(choice.spec);
  const together = chain && traces.map(({ survey }) => agent?.recipe(chain, survey.agent)).find(Boolean);
  const apart = headlineItems(choice).map(({ spec, file, text, source, notes }) => {
    const recipe = file && text && source ? { where: file, text, source, note: notes.join(" ") || null } : null;
    return [spec, recipe] as const;
  });
  return new Map(together ? [[choice.spec, together], ...apart] : apart);
}

/** Most floors lead to the same few chains, and an interval takes long to work out. */
function judgeOf(field: Field<Searched>) {
  const replayed = (chain: string | null): Replayed | [] => {
    if (chain === null) return [];
    const alone = () => triedAlone(field, chain) && field.traces.map(({ survey }) => outcomeOf(survey, chain));
    const outcomes = stackedUnder(field, chain) ?? alone();
    return outcomes ? { strategy: parseSpec(chain), outcomes } : [];
  };
  const baseline = field.traces.map(({ survey }) => baselineOf(survey));
  const judges = new Map<string, ReturnType<typeof judge>>();
  return (chains: (string | null)[]) =>
    entryOf(judges, chains.join(" "), () => judge(baseline, chains.flatMap(replayed)));
}

interface Chosen {
  field: Field;
  judgeAmong: ReturnType<typeof judgeOf>;
  choice: Choice;
}

function judged({ field, judgeAmong, choice }: Chosen) {
  const best = (chains: (string | null)[]) => judgeAmong(chains)(choice.minRetention);
  const recipes = recipesOf(field, choice);
  const needingATest = choice.items.filter(({ tier }) => tier === 3);
  return { field, recipes, own: best([...recipes.keys()]), custom: best(needingATest.map(({ spec }) => spec)) };
}

/** A plan as one spec: the settings of the agent that saves most, or else the best strategy that needs a test. */
function adviceOf(chosen: Chosen[]): Advice {
  const all = chosen.map(judged);
  const judgements = [...all.map(({ own }) => own), ...all.map(({ custom }) => custom)];
  const leading = judgements.find(({ winner }) => winner) ?? judgements.find(({ whyKeep }) => whyKeep !== "no-prompts");
  const hasNoFacts = chosen.some(({ choice }) => choice.whyNone === "no-facts");
  const judgement = leading ?? (judgements[0] as Advice);
  return {
    ...judgement,
    whyKeep: judgement.whyKeep && hasNoFacts ? "no-facts" : judgement.whyKeep,
    needsMeasuredRun: all.find(({ custom }) => custom.needsMeasuredRun)?.custom.needsMeasuredRun ?? null,
    ownChanges: all.flatMap(({ field: { agent, traces: own }, recipes, own: { winner: claim } }) => {
      if (!agent) return [];
      const recipe = claim && recipes.get(claim.spec);
      const settings = agent.levers.flatMap(({ specs }) => specs).length;
      return { agent: agent.name, traces: own.length, settings, best: claim && recipe ? { claim, recipe } : null };
    }),
    customCode: all.find(({ custom }) => custom.winner)?.custom.winner ?? null,
  };
}

function withFields({ agents }: Plan, traces: readonly Searched[]) {
  const fields = fieldsOf(traces);
  return agents.map(({ agent, choices }) => {
    const field = fields.find(({ name }) => name === agent) as Field<Searched>;
    return { field, judgeAmong: judgeOf(field), choices };
  });
}

export function adviceFrom(plan: Plan, traces: readonly Searched[], choice: ChoiceName): Advice {
  return adviceOf(withFields(plan, traces).map(({ choices, ...agent }) => ({ ...agent, choice: choices[choice] })));
}

/** The same for any floor. Between the choices it selects again, without resampling, since advice has its own interval. */
export function adviceByFloor(plan: Plan, traces: readonly Searched[]): (floor: number) => Advice {
  const agents = withFields(plan, traces).map((agent) => {
    const { field } = agent;
    const scores = scoresOf(field, field.weights);
    const draws = [{ weights: field.weights, scores }];
    return { ...agent, trial: { field, scores, draws, baselineUsd: null, days: null } };
  });
  return (floor) => {
    const rule = { choice: choiceAt(floor), minRetention: floor };
    return adviceOf(
      agents.map(({ choices: { [rule.choice]: planned }, trial, ...agent }) => ({
        ...agent,
        choice: planned.minRetention === floor ? planned : toChoice(trial, rule),
      })),
    );
  };
}
