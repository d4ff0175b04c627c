import { z } from "zod";
import { experiments } from "@/db/schema/experiments";
import { withUnchanged } from "@/lib/gateway/stages";
import { type Rollout, STAGES } from "@/lib/gateway/types";
import { controlShare } from "@/lib/reports/experiment/kind";
import { ServiceError } from "../error";
import { own } from "../own";
import { atomically, defineService } from "../service";
import { capChange, changeCap, loadCapMode } from "./cap";
import { noteChange } from "./history";
import { type Experiment, lockExperiment, refuseEnded } from "./rows";

export const stageChange = z.object({
  stage: z.enum(STAGES).describe("`off` sends every request unchanged, at once."),
  arm: z.string().optional().describe("For `everyone`, a variant's name. By default the one that everyone last had."),
  controlShare: controlShare.describe("For `everyone`, the share that stays unchanged. By default as it was, or 0."),
  ...capChange,
  capMode: capChange.capMode.describe("Required when a test whose cap stops requests goes to everyone."),
});

function rolloutOf({ arms, rollout }: Experiment, asked: z.output<typeof stageChange>): Rollout {
  const arm = asked.arm === undefined ? (rollout?.arm ?? -1) : arms.findIndex(({ name }) => name === asked.arm);
  if (arm < 0)
    throw new ServiceError("invalid", `Name the variant for everyone: ${arms.map(({ name }) => name).join(" or ")}.`);
  return { arm, controlShare: asked.controlShare ?? rollout?.controlShare ?? 0 };
}

/** It holds from the next request on, in every process. A paused experiment runs again. */
export const changeStage = defineService({
  role: "member",
  input: stageChange.extend({ id: z.uuid() }),
  run: (context, { id, ...asked }) =>
    atomically(context, async (tx) => {
      const { stage } = asked;
      const old = await lockExperiment(tx, id);
      refuseEnded(old);
      if (stage !== "everyone" && (asked.arm ?? asked.controlShare) !== undefined)
        throw new ServiceError("invalid", "A variant and a control share are only for the stage `everyone`.");
      // A test forgets the rollout, since the cap may be a test's again by the next one.
      const rollout = stage === "everyone" ? rolloutOf(old, asked) : stage === "off" ? old.rollout : null;
      if (rollout && !old.rollout && !asked.capMode && (await loadCapMode(tx, id)) === "stop")
        throw new ServiceError(
          "invalid",
          "The test's cap would stop everyone's work. Choose no cap, a warning or a stop (capMode).",
        );

      const isSame = rollout?.arm === old.rollout?.arm && rollout?.controlShare === old.rollout?.controlShare;
      const isNew = stage !== old.stage || !isSame;
      const [phase, arms] = [old.phase + Number(isNew), stage === "testing" ? old.arms : withUnchanged(old.arms)];
      await own(tx, experiments).update(id, { stage, phase, rollout, arms, status: "running" });
      const given = stage === "everyone" && rollout && { ...rollout, arm: arms[rollout.arm]?.name };
      await noteChange(tx, id, {
        ...(isNew && { stage, phase, ...given }),
        ...(old.status === "paused" && { status: "running" }),
        ...(await changeCap(tx, old, asked)),
      });
    }),
});
