import { formatPercent, ROUNDING, withoutRounding } from "@/lib/engine/format";
import { DROPS_REASONING } from "@/lib/engine/replay/caveats";
import { ratio } from "@/lib/engine/stats/basics";
import { weightedSum } from "@/lib/engine/stats/resample";
import { type Amounts, type Candidate, type Field, teamFor } from "./candidates";
import { FINDINGS } from "./findings";
import { type Sampled, type Trial, toSaving } from "./saving";
import { type Score, worthOf } from "./scores";
import { pays } from "./select";
import type { PlanItem } from "./shape";

const TRACES_SHOWN = 5;

export function retentionOf({ needed, weights }: Field, missed: Float64Array): number | null {
  const lost = ratio(weightedSum(missed, weights), weightedSum(needed, weights));
  return lost === null ? null : 1 - lost;
}

/** At the setting's own mean cost of a step, and with every re-read paid for. */
function cancelledBy({ cost, weights }: Field, { candidate: { effects, tier }, low }: Score): PlanItem["cancelledBy"] {
  if (!effects || tier === 1 || low < 0) return null;
  const share = ratio(low * weightedSum(cost, weights), weightedSum(effects.ofSteps, weights)) ?? 0;
  const steps = weightedSum(effects.calls, weights);
  return { steps: Math.ceil(Math.max(0, share * steps - ROUNDING)), share: withoutRounding(share) };
}

function tracesThatShow({ field, baselineUsd }: Trial, candidate: Candidate, { low, high, usd }: Amounts) {
  return field.traces
    .map(({ id, name }, index) => ({ id, name, index, saved: worthOf(candidate, low[index] ?? 0, high[index] ?? 0) }))
    .filter(({ saved }) => saved > ROUNDING)
    .sort((a, b) => b.saved - a.saved)
    .slice(0, TRACES_SHOWN)
    .map(({ id, name, index, saved }) => {
      const priced = (usd[index] ?? 0) * (candidate.atMost ? 2 : 1);
      const share = ratio(saved, field.cost[index] ?? 0) ?? 0;
      return { id, name, share, usd: baselineUsd !== null && priced > ROUNDING ? priced : null };
    });
}

function notesOn({ candidate: { effects, remedy, factsUnknown }, lost }: Score, minRetention: number): string[] {
  const dropsReasoning = !remedy && effects?.reasoningDropped.some((calls) => calls > 0);
  return [
    ...(remedy?.notes ?? []),
    factsUnknown && "Facts kept cannot be told until a test: they depend on what a model writes.",
    !factsUnknown &&
      (lost ?? 0) > 1 - minRetention + ROUNDING &&
      "It reaches the minimum facts kept only if the summarising model keeps what the estimated summary did.",
    dropsReasoning && DROPS_REASONING,
  ].filter((note): note is string => Boolean(note));
}

/** For a value bolder than a newer version's default: how much of its saving needs no setting. */
function updateNote({ field, scores }: Trial, score: Score): string[] {
  const newDefault = field.agent?.levers.find(({ id }) => id === score.candidate.id)?.newDefault;
  const updated = scores.slice(0, scores.indexOf(score)).find(({ candidate }) => candidate.spec === newDefault?.spec);
  if (!newDefault || !updated || !pays(updated)) return [];
  return [
    `${newDefault.text}. That alone saves about ${formatPercent(updated.worth)} here, so part of this saving comes with an update anyway.`,
  ];
}

export interface Chosen {
  score: Score;
  amounts: Amounts;
  sampled: Sampled;
}

export function toItem(
  trial: Trial,
  { score, amounts, sampled }: Chosen,
  minRetention: number,
): Omit<PlanItem, "ties"> {
  const { field } = trial;
  const { candidate, low, high } = score;
  const { id, tier, title, risk, remedy, atMost, spec } = candidate;
  const [paste] = (remedy && field.agent?.write(remedy.parts)) ?? [];
  const evidence = FINDINGS.flatMap((finding) => (spec && finding.evidence?.(teamFor(finding, field), spec)) || []);
  return {
    ...{ id, tier, title, saving: toSaving(trial, sampled), ...(atMost && { atMost }) },
    aloneShare: { low: withoutRounding(low), high: withoutRounding(high) },
    retention: tier === 4 || candidate.factsUnknown ? null : retentionOf(field, candidate.missed),
    risk,
    evidence: [...candidate.evidence, ...evidence],
    cancelledBy: cancelledBy(field, score),
    spec,
    settings: paste?.settings ?? null,
    file: paste?.file ?? null,
    text: paste?.text ?? null,
    source: paste?.source ?? null,
    verified: remedy?.verified ?? null,
    notes: [...updateNote(trial, score), ...notesOn(score, minRetention)],
    traces: tracesThatShow(trial, candidate, amounts),
  };
}
