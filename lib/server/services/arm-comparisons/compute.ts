import { experiments } from "@/db/schema/experiments";
import { prunesAny } from "@/lib/engine/strategies/spec";
import { toTrialRow } from "@/lib/reports/arms/report";
import type { Trial } from "@/lib/reports/arms/tasks";
import { ServiceError } from "../error";
import { own } from "../own";
import { workspacePricing } from "../prices/pricing";
import { finishReport, type ReportJob } from "../report-store/lifecycle";
import { loadReport } from "../report-store/rows";
import type { Context } from "../service";
import { readEach } from "../traces/read-each";
import { checkMembers, inputsOf, membersOf } from "./members";
import { withLatestTest } from "./test";

/** Its sets with the traces that they have now. It refuses sets that cannot be compared. */
export async function checkSets(context: Context, id: string) {
  const { state, input } = await loadReport(context, "arm-comparison", id);
  const { experimentId } = input;
  const experiment = experimentId ? await own(context, experiments).find(experimentId) : undefined;
  if (experimentId && !experiment)
    throw new ServiceError("invalid", "Its test was deleted, so its figures stay as they are.");
  const members = await membersOf(context, { ...input, generated: state.generated });
  return { sets: input.sets, experiment, members, size: checkMembers(input.sets, members) };
}

export async function computeArms(context: Context, job: ReportJob): Promise<void> {
  const { threads } = context;
  const options = { signal: job.stop };
  const { sets, experiment, members, size } = await checkSets(context, job.id);
  const inputs = await inputsOf(context, members);
  const pricing = await workspacePricing(context);
  const specs = sets.slice(1).flatMap(({ spec }) => (spec && !prunesAny([spec]) ? spec : []));

  const trials = sets.map((): Trial[] => []);
  job.watch(() => ({ size, progress: trials.flat().length / size }));
  for (const [set, listed] of members.entries()) {
    const measured = readEach(context, { listed, pricing }, (packed) =>
      threads.run("measurePacked", { ...packed, specs: set === 0 ? specs : [], priceAs: sets[set]?.priceAs }, options),
    );
    for await (const [member, measures] of measured)
      trials[set]?.push({ ...member, ...measures, outcome: member.providerFailed ? null : member.outcome });
  }

  const measuredCount = checkMembers(sets, trials);
  const measured = await threads.run("reportArms", { sets, trials }, options);
  const figures = experiment ? await withLatestTest(context, measured, experiment) : measured;
  const rows = trials.flatMap((listed, set) => listed.map((trial) => toTrialRow(set, trial)));
  await finishReport(context, job, { size: measuredCount, result: { figures, inputs, trials: rows } });
}
