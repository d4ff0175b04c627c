import { formatCountOf, formatDate } from "@/lib/format";
import type { Player } from "@/lib/runs/cast";
import { describeEarlyEnd } from "@/lib/runs/ending";
import { isReference } from "@/lib/runs/prepare";
import { assumptionsOf } from "@/lib/runs/report";
import { modelAliases, numbering } from "@/lib/share/aliases";
import type { Extra } from "@/lib/share/extras";
import { GENERATED_NOTICE, type Snapshot } from "@/lib/share/snapshot";
import { ServiceError } from "../error";
import { getRun } from "../runs/get";
import type { Context } from "../service";

export async function freezeRun(context: Context, { id, extras }: { id: string; extras: Extra[] }): Promise<Snapshot> {
  const run = await getRun(context, { id });
  const { report, pricing } = run;
  if (!report?.results.some(({ steps }) => steps > 0))
    throw new ServiceError("invalid", "Only a run that has ended with results can be shared.");

  const modelAlias = modelAliases(extras.includes("models"));
  const alias = (model: string) => (isReference(model) ? model : modelAlias(model));
  const renamed = <Named extends { model: string }>(named: Named) => ({ ...named, model: alias(named.model) });
  const connectionAlias = numbering("connection");
  const toPlayer = ({ connection, ...player }: Player): Player => ({
    ...renamed(player),
    connection: connection && { id: "", name: connectionAlias(connection.id), host: "address not shared" },
  });
  const cast = { agents: run.cast.agents.map(toPlayer), writer: run.cast.writer && toPlayer(run.cast.writer) };
  const priceAs = alias(run.plan.priceAs);
  const options = Object.entries(run.plan.options).filter(([, value]) => ["number", "boolean"].includes(typeof value));
  const plan = { ...run.plan, priceAs, options: Object.fromEntries(options) };
  const { file, skipped } = run.tasks;
  const tasks = { file: extras.includes("titles") ? file : file && "an uploaded file", skipped: [] };

  return {
    version: 1,
    kind: "run",
    scope: [
      formatCountOf(run.episodeCount, "episode"),
      `${plan.steps.join(", ")} steps`,
      formatDate(run.createdAt),
    ].join(" · "),
    headline: report.verdicts[0]?.headline ?? "",
    notices: [
      run.sample && GENERATED_NOTICE,
      describeEarlyEnd(run, report.results),
      skipped.length > 0 && `${formatCountOf(skipped.length, "task")} in the file could not be played.`,
    ].filter((notice) => typeof notice === "string"),
    cast,
    priceAs,
    report: {
      charts: report.charts,
      results: report.results.map(renamed),
      verdicts: report.verdicts.map(renamed),
      models: report.models.map(renamed),
      assumptions: assumptionsOf({ plan, cast, pricing, tasks }, report.results),
    },
  };
}
