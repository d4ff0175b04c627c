import { experiments } from "@/db/schema/experiments";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { STATE_SCHEMAS } from "@/lib/engine/strategies/writing/state-schema";
import { isUnchanged, needsWriter, objectionTo } from "@/lib/gateway/arms";
import { withUnchanged } from "@/lib/gateway/stages";
import { experimentRequest } from "@/lib/reports/experiment/kind";
import { ServiceError } from "../error";
import { own } from "../own";
import { startReport } from "../report-store/lifecycle";
import { defineService } from "../service";
import { refuseUnderFiguresOnly } from "../text/rule";
import { openAllowance } from "../written/allowance";
import { chooseModel } from "../written/chosen-model";
import { chooseCap } from "./cap";
import { noteChange } from "./history";
import { getPlanItem } from "./origin";

export const createExperiment = defineService({
  role: "member",
  input: experimentRequest,
  async run(context, { name, connectionId, model, from, ...input }): Promise<{ id: string }> {
    await refuseUnderFiguresOnly(context);
    const agent = await chooseModel(context, { connectionId, model, settings: {} });
    const isAlone = input.arms.length === 1;
    if (input.controlShare !== undefined && !isAlone)
      throw new ServiceError("invalid", "A test deals its variants alike. A control share is for one variant alone.");
    const arms = isAlone ? withUnchanged(input.arms) : input.arms;
    const strategies = arms.map(({ spec }) => parseSpec(spec));
    for (const [index, strategy] of strategies.entries()) {
      const objection = await objectionTo(strategy, model);
      if (objection) throw new ServiceError("invalid", `The variant ${arms[index]?.name} cannot run. ${objection}`);
    }
    const baseline = input.baseline
      ? arms.findIndex((arm) => arm.name === input.baseline)
      : Math.max(0, strategies.findIndex(isUnchanged));
    if (baseline < 0) throw new ServiceError("invalid", "The baseline must be the name of a variant.");

    const chosen = input.writer ? await chooseModel(context, input.writer) : agent;
    const schema = input.stateSchema ?? STATE_SCHEMAS["coding-agent"].fields;
    const writer = strategies.some(needsWriter) ? { ...chosen, schema } : null;
    const cap = await chooseCap(context, input, { agent, writer });
    const origin = from && (await getPlanItem(context, from));
    const [stage, controlShare] = [isAlone ? "everyone" : "testing", input.controlShare ?? 0] as const;
    const rollout = isAlone ? { arm: 0, controlShare } : null;
    const row = { name, arms, baseline, agent, writer, stage, rollout, origin, acceptableLoss: input.acceptableLoss };
    return startReport(context, { kind: "experiment", title: name, size: arms.length, input: {} }, async (tx, id) => {
      const added = await own(tx, experiments).addNew([{ id, ...row }]);
      if (added === 0) throw new ServiceError("invalid", "Another test has this name.");
      await openAllowance(tx, id, { ...cap, stops: cap.capMode === "stop" });
      await noteChange(tx, id, { stage, phase: 0, ...(isAlone && { arm: arms[0]?.name, controlShare }), ...cap });
    });
  },
});
