import { z } from "zod";
import { basePath } from "@/lib/gateway/address";
import { experimentRequest } from "@/lib/reports/experiment/kind";
import { inWorkspace } from "@/lib/server/address";
import { createExperiment } from "@/lib/server/services/experiments/create";
import { getExperiment } from "@/lib/server/services/experiments/get";
import { changeStage, stageChange } from "@/lib/server/services/experiments/stage";
import { experimentChange, updateExperiment } from "@/lib/server/services/experiments/update";
import { authenticateAgent, presumeAgent } from "@/lib/server/services/gateway/authenticate";
import type { AgentRequest } from "@/lib/server/services/gateway/open";
import { relayRequest } from "@/lib/server/services/gateway/relay";
import { type Context, requireRole } from "@/lib/server/services/service";
import { apiRoute, keyOf } from "@/lib/server/web/api-route";
import { readJsonBytes, type WithBody } from "@/lib/server/web/read-body";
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
export const gatewayHandler = apiRoute<{ id: string; path: string[] }, AgentRequest & WithBody>(
  async (context, request, { id, path }) => {
    requireId(id);
    // The service does nothing but read until this has given the body, and so until the key is checked.
    async function readJson() {
      const reading = request.method === "POST" ? readJsonBytes(request, "A request", MAX_REQUEST_MB) : undefined;
      reading?.catch(() => {});
      requireRole({ ...context, ...(await authenticateAgent(context.db, keyOf(request) ?? "")) }, "member");
      return reading;
    }
    return relayRequest(context, { id, path, request, readJson });
  },
  presumeAgent,
);
