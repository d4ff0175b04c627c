import { z } from "zod";
import { basePath } from "@/lib/gateway/address";
import { experimentRequest } from "@/lib/reports/experiment/kind";
import { inWorkspace } from "@/lib/server/address";
import { createExperiment } from "@/lib/server/services/experiments/create";
import { getExperiment } from "@/lib/server/services/experiments/get";
import { changeStage, stageChange } from "@/lib/server/services/experiments/stage";
import { experimentChange, updateExperiment } from "@/lib/server/services/experiments/update";
import { authenticateAgent } from "@/lib/server/services/gateway/authenticate";
import { relayRequest } from "@/lib/server/services/gateway/relay";
import { type Context, requireRole } from "@/lib/server/services/service";
import { apiRoute } from "@/lib/server/web/api-route";
import { readJsonText } from "@/lib/server/web/read-body";
import { type Described, operation, requireId } from "../operation";
import { experimentBody, experimentSummary } from "../schemas/experiment";
import { reportOperations } from "./reports";

const MAX_REQUEST_MB = 64;

async function describe(context: Context, { id }: { id: string }) {
  const { origin, ...experiment } = await getExperiment(context, { id });
  const named = origin && { ...origin, path: inWorkspace(context.workspaceId, origin.path) };
  return { ...experiment, origin: named, basePath: basePath(id) };
}

const { common, start } = reportOperations("experiment", {
  path: "/experiments",
  body: experimentBody,
  summary: experimentSummary,
  get: describe,
  summarize: describe,
});

export const experiments = {
  ...common,
  create: start(
    { summary: "Make a gateway experiment", body: z.strictObject(experimentRequest.shape) },
    createExperiment,
  ),
  update: operation({
    method: "patch",
    path: "/experiments/{id}",
    summary: "Pause, resume or end an experiment, or change its cap",
    body: z.strictObject(experimentChange.shape),
    response: experimentBody,
    async run(context, { id, body }) {
      await updateExperiment(context, { ...body, id });
      return describe(context, { id });
    },
  }),
  stage: operation({
    method: "post",
    path: "/experiments/{id}/stage",
    summary: "Use a variant for everyone, switch it off, or test again",
    body: z.strictObject(stageChange.shape),
    response: experimentBody,
    async run(context, { id, body }) {
      await changeStage(context, { ...body, id });
      return describe(context, { id });
    },
  }),
};

const relayed = (path: string, api: string): Described => ({
  method: "post",
  path: `/gateway/{id}/v1/${path}`,
  summary: `Send a request through an experiment. Requests and answers are those of ${api}`,
  protocolTypes: ["application/json", "text/event-stream"],
});

export const gatewayEndpoints = {
  chat: relayed("chat/completions", "OpenAI Chat Completions"),
  responses: relayed("responses", "OpenAI Responses"),
  compaction: relayed("responses/compact", "OpenAI Responses"),
  messages: relayed("messages", "Anthropic Messages"),
};

/** Serves every address below an experiment's base URL. */
export const gatewayHandler = apiRoute<{ id: string; path: string[] }>(async (context, request, { id, path }) => {
  // The service checks this too, but only once the whole body has been read.
  requireRole(context, "member");
  requireId(id);
  const json = request.method === "POST" ? await readJsonText(request, "A request", MAX_REQUEST_MB) : undefined;
  return relayRequest(context, { id, path, request, json });
}, authenticateAgent);
