import { z } from "zod";
import { pairedPlan } from "@/lib/engine/lab/paired/plan";
import { armsOf, runPlan } from "@/lib/engine/lab/plan";
import { capFields } from "@/lib/reports/inputs";
import { runRequest } from "@/lib/reports/run/shape";
import { cursorQuery, pageOf, pageQuery, sliceOf } from "@/lib/reports/schemas/common";
import { pair } from "@/lib/reports/schemas/paired";
import { runBody, runEpisode, runStep, runSummary } from "@/lib/reports/schemas/run";
import { listConnections } from "@/lib/server/services/connections/list";
import { listEpisodes } from "@/lib/server/services/runs/episodes";
import { getRun } from "@/lib/server/services/runs/get";
import { pairedRequest, startPaired } from "@/lib/server/services/runs/paired";
import { resumeRun } from "@/lib/server/services/runs/resume";
import { startRun } from "@/lib/server/services/runs/start";
import { listRunSteps } from "@/lib/server/services/runs/steps";
import { listPairs } from "@/lib/server/services/runs/trials";
import { operation, toPage } from "../operation";
import { reportOperations } from "./reports";

/** The models' names come from the agents and the writer. */
const NAMED = { models: true, writer: true } as const;

const { common, start } = reportOperations("run", {
  path: "/runs",
  body: runBody,
  summary: runSummary,
  get: getRun,
  summarize: getRun,
});

const players = { title: z.string().optional(), agents: runRequest.shape.agents, writer: runRequest.shape.writer };

export const runs = {
  ...common,
  start: start(
    {
      summary: "Start a run on generated tasks. A model that is paid for needs a cap",
      body: z.strictObject({ ...players, plan: z.strictObject(runPlan.shape).omit(NAMED) }),
    },
    startRun,
  ),
  startPaired: start(
    {
      path: "/runs/paired",
      summary: "Start a paired experiment on generated tasks or on steps of traces. It needs a cap",
      body: z.strictObject({
        ...players,
        traceIds: pairedRequest.shape.traceIds,
        plan: z.strictObject(pairedPlan.shape).omit(NAMED),
      }),
    },
    startPaired,
  ),
  resume: operation({
    method: "post",
    path: "/runs/{id}/resume",
    summary: "Go on with a run that stopped short. A new cap includes what it has spent",
    body: z.strictObject(capFields),
    response: runBody,
    run: (context, { id, body }) => resumeRun(context, { id, ...body }).then(() => getRun(context, { id })),
  }),
  episodes: operation({
    method: "get",
    path: "/runs/{id}/episodes",
    summary: "List a run's episodes, task by task",
    query: pageQuery,
    response: pageOf(runEpisode),
    async run(context, { id, query: { page } }) {
      const { kind, plan } = await getRun(context, { id });
      const arms = kind === "paired" ? [] : [...armsOf(plan).keys()];
      return toPage(page, await listEpisodes(context, { id, page, arms }));
    },
  }),
  steps: operation({
    method: "get",
    path: "/runs/{id}/steps",
    summary: "List the steps of a run's episodes",
    query: cursorQuery,
    response: sliceOf(runStep),
    run: (context, { id, query }) => listRunSteps(context, { id, ...query }),
  }),
  pairs: operation({
    method: "get",
    path: "/runs/{id}/pairs",
    summary: "List the pairs of a paired experiment, for up to 100 histories at a time",
    query: cursorQuery,
    response: sliceOf(pair),
    run: (context, { id, query }) => listPairs(context, { id, ...query }),
  }),
};

export const connections = {
  list: operation({
    method: "get",
    path: "/connections",
    summary: "List the model connections, whose ids a run's agents need",
    response: z.object({ data: z.array(z.object({ id: z.uuid(), name: z.string() })) }),
    run: async (context) => ({ data: (await listConnections(context, {})).connections }),
  }),
};
