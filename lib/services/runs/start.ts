import { z } from "zod";
import { runs } from "@/db/schema/runs";
import { runJob } from "@/lib/jobs/run";
import { episodesOf } from "@/lib/runs/plan";
import { environmentNamed } from "@/lib/runs/prepare";
import { found, ServiceError } from "../error";
import { defineService } from "../service";
import { requiredCaps } from "./caps";
import { resolveRequest, runRequest } from "./request";
import { orRefuse } from "./rows";

export const startRun = defineService({
  role: "member",
  input: runRequest.extend({ title: z.string().trim().max(200).optional(), sample: z.boolean().default(false) }),
  async run(context, { title, sample, ...request }) {
    const { db, threads, queue, workspaceId, actor } = context;
    const { cast, ...planned } = await resolveRequest(context, request);
    const { plan, pricing, file } = planned;
    const caps = requiredCaps(planned);
    if (caps.usd && plan.maxUsd === undefined) throw new ServiceError("invalid", "Set a cap in dollars.");
    if (caps.tokens && plan.maxTokens === undefined)
      throw new ServiceError("invalid", "A model here has no known price. Set a cap in tokens.");
    const { episodes, skipped } = orRefuse(await threads.run("checkPlan", planned));

    const row = {
      ...{ workspaceId, plan, cast, pricing, sample, taskFileId: request.taskFileId, createdBy: actor.userId },
      title: title || `${environmentNamed(plan.environment).label} with ${[...new Set(plan.models)].join(", ")}`,
      tasks: { file: file?.name ?? null, skipped },
      episodeCount: episodesOf(plan, episodes).length,
    };
    return db.transaction(async (tx) => {
      const rows = await tx
        .insert(runs)
        .values({ ...row, status: "running" })
        .returning({ id: runs.id });
      const run = found(rows, "run");
      await queue.enqueue(tx, context, runJob, run);
      return run;
    });
  },
});
