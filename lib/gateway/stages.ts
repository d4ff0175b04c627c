import { parseSpec } from "@/lib/engine/strategies/spec";
import { isUnchanged } from "./arms";
import type { Arm, Rollout, Stage } from "./types";

interface Staged {
  arms: Arm[];
  stage: Stage;
  rollout: Rollout | null;
}

/** The position of the first arm that leaves requests alone, or -1. */
export const unchangedArm = (arms: Arm[]) => arms.findIndex(({ spec }) => isUnchanged(parseSpec(spec)));

/** A control and a switch back both need an unchanged arm. A new one comes last, so that no position moves. */
export function withUnchanged(arms: Arm[]): Arm[] {
  if (unchangedArm(arms) >= 0) return arms;
  let name = "unchanged";
  for (let suffix = 2; arms.some((arm) => arm.name === name); suffix++) name = `unchanged-${suffix}`;
  return [...arms, { name, spec: "as-recorded" }];
}

/** For each arm, the chance that a new conversation gets it. */
export function chancesOf({ arms, stage, rollout }: Staged): number[] {
  if (stage === "testing") return arms.map(() => 1 / arms.length);
  const control = unchangedArm(arms);
  const { arm, controlShare } = stage === "everyone" && rollout ? rollout : { arm: control, controlShare: 0 };
  return arms.map((_, index) => (index === arm ? 1 - controlShare : 0) + (index === control ? controlShare : 0));
}

/**
 * Draws a new conversation's arm by lot. In a test, the attempts at one task go through the arms in a random order, so
 * that they pair up and each still has the same chance.
 */
export function drawArm(experiment: Staged, onTask: { arm: number }[], lot = Math.random()) {
  const chances = chancesOf(experiment);
  const attempts = chances.map((_, arm) => onTask.filter((attempt) => attempt.arm === arm).length);
  const isDue = (arm: number) => experiment.stage !== "testing" || attempts[arm] === Math.min(...attempts);
  let total = 0;
  const bounds = chances.map((chance, arm) => (total += isDue(arm) ? chance : 0));
  const arm = bounds.findIndex((bound) => lot * total < bound);
  return { arm, chance: chances[arm] };
}

/** Whether a conversation's strategy is still applied. An arm that the agent names is, until all are switched off. */
export function isInUse(experiment: Staged, { arm, isPinned }: { arm: number; isPinned: boolean }): boolean {
  return isPinned ? experiment.stage !== "off" : Boolean(chancesOf(experiment)[arm]);
}
