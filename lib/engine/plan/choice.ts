import { ROUNDING } from "@/lib/engine/format";
import { sumOf } from "@/lib/engine/stats/basics";
import type { Field } from "./candidates";
import { ENOUGH_CALLS, ENOUGH_TRACES } from "./floors";
import { type Chosen, retentionOf, toItem } from "./item";
import { inHeadline } from "./lever";
import { sampledSaving, shareIn, sumSampled, type Trial, toSaving } from "./saving";
import type { Score } from "./scores";
import { pays, type Rule, select } from "./select";
import type { Choice } from "./shape";
import { chainOf, type Layer, layersOf } from "./stack";
import { baselineOf } from "./survey";
import { pickOf, tiesOf, withoutATenth } from "./ties";

/** Below this share of the resamples finding a saving, the traces show that there is none. */
const SELDOM = 0.1;

/** Together, settings can lose more facts or save less than they did apart. The first that does ends the headline. */
function layersThatHold(field: Field, picked: Score[], { minRetention }: Rule): Layer[] {
  const layers = layersOf(field, picked.map(({ candidate }) => candidate).filter(inHeadline));
  const firstOwn = layers.findIndex(({ candidate }) => candidate.tier === 2);
  const end = layers.findIndex(({ candidate, added, missed }, index) => {
    const { low, high } = shareIn(field, added, field.weights);
    const losesTooMuch = index > firstOwn && (retentionOf(field, missed) ?? 1) < minRetention - ROUNDING;
    return candidate.tier === 2 && (losesTooMuch || !pays({ worth: (low + high) / 2, low }));
  });
  return end < 0 ? layers : layers.slice(0, end);
}

function whyNone({ field, scores, draws }: Trial): Choice["whyNone"] {
  const calls = sumOf(field.traces, ({ survey }) => baselineOf(survey).tally.calls);
  if (calls === 0) return "no-prompts";
  if (!field.agent?.levers.length) return "no-settings";
  if (scores.some((score) => score.lost === null && inHeadline(score.candidate) && pays(score))) return "no-facts";
  const finding = draws.filter(({ selection }) => selection.some(({ candidate }) => inHeadline(candidate)));
  return field.traces.length < ENOUGH_TRACES || calls < ENOUGH_CALLS || finding.length >= SELDOM * draws.length
    ? "too-few-traces"
    : "no-saving";
}

export type Resampled = Omit<Trial, "picked" | "draws"> & { draws: Omit<Trial["draws"][number], "selection">[] };

export function toChoice(resampled: Resampled, rule: Rule): Choice {
  const { field, scores } = resampled;
  const draws = resampled.draws.map((draw) => ({ ...draw, selection: select(draw.scores, rule) }));
  const picked = select(scores, rule);
  const trial = { ...resampled, picked, draws };
  const layers = layersThatHold(field, picked, rule);
  const chosen = picked.flatMap((score, index): Chosen | [] => {
    const amounts = inHeadline(score.candidate) ? layers[index]?.added : score.candidate.saved;
    return amounts ? { score, amounts, sampled: sampledSaving(trial, score, amounts) } : [];
  });
  const headline = layers.map(({ candidate }) => candidate);
  const parts = headline.flatMap(({ remedy }) => remedy?.parts ?? []);
  const [largest] = chosen.slice(0, layers.length).sort((a, b) => b.sampled.mid - a.sampled.mid);
  const selections = draws.map(({ selection }) => selection);
  return {
    minRetention: rule.minRetention,
    saving: toSaving(
      trial,
      sumSampled(
        trial,
        chosen.slice(0, layers.length).map(({ sampled }) => sampled),
      ),
    ),
    retention: retentionOf(field, layers.at(-1)?.missed ?? new Float64Array()),
    spec: chainOf(headline),
    pastes: (parts.length > 0 && field.agent?.write(parts)) || [],
    items: chosen.map((item, index) => {
      const { candidate } = item.score;
      const tenths = index === 0 || item === largest ? withoutATenth(field, candidate, rule) : [];
      const inItsPlace = tenths.map(
        (selection) => (index === 0 ? selection[0] : pickOf(selection, candidate))?.candidate,
      );
      const ties = tiesOf(candidate, scores, selections, inItsPlace);
      return { ...toItem(trial, item, rule.minRetention), ties };
    }),
    whyNone: layers.length > 0 ? null : whyNone(trial),
  };
}
