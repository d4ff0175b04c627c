import { z } from "zod";
import { type Fields, fields } from "@/lib/engine/importers/fields";
import { ModelError } from "@/lib/engine/models/types";
import { readAddress } from "@/lib/gateway/address";
import { writeBody } from "@/lib/gateway/body";
import { DIALECTS } from "@/lib/gateway/dialects/registry";
import type { Keyed } from "@/lib/gateway/history";
import { withFields } from "@/lib/gateway/stream";
import { ADDED_LIMIT_TOKENS, outputLimit } from "@/lib/gateway/worst";
import { ServiceError } from "../error";
import { defineService, parseInput } from "../service";
import { admit } from "./admit";
import type { Attempt, Call } from "./call";
import { hasEnded } from "./claim";
import { countTokens } from "./count";
import { editRequest, toDetail } from "./edit";
import { forward, passOn, toResponse } from "./forward";
import { type AgentRequest, openExperiment, type Send } from "./open";
import { readRequest } from "./read";
import { recordFailure } from "./record";

const ABOUT_LIMIT = /max(imum)?[ _]?(completion|new|output)?[ _]?tokens|context length/i;

const name = z.string().max(200).optional();
const routingSchema = z.object({ arm: name, task: name, conversation: name });

/** Sends the edited request, and takes back each of the gateway's changes that the provider refuses. */
async function sendCall(call: Call, json: Buffer, send: Send, apiKey: string): Promise<Response> {
  const { body, pieces, dialect } = call.history;
  let asksUsage = true;
  // A provider that refuses the limit under every name has a model that cannot write so much.
  const limitFields =
    call.hasHardCap && outputLimit(call.history) === null ? dialect.limiting(body, ADDED_LIMIT_TOKENS) : [];
  function attemptAt(body: Fields, json: Buffer, sent: Keyed[], isEdited: boolean): Attempt {
    const asking = asksUsage && dialect.askingForUsage?.(body);
    const added = [...limitFields.slice(0, 1), ...(asking ? [asking] : [])];
    return { json: withFields(body, json, Object.fromEntries(added)), sent, isEdited, hidesUsage: Boolean(asking) };
  }

  let edited = await editRequest(call);
  let refusedEdit = false;
  for (;;) {
    const attempt = edited?.body
      ? attemptAt(edited.body, writeBody(edited.body, dialect), edited.sent, true)
      : attemptAt(body, json, pieces, false);
    const answer = await forward(call, attempt, send, apiKey);
    if (answer instanceof Response) return answer;
    const isInvalid = answer.status === 400 || answer.status === 422;
    if (isInvalid && attempt.hidesUsage && answer.text.includes("stream_options")) asksUsage = false;
    else if (isInvalid && limitFields.length > 0 && ABOUT_LIMIT.test(answer.text)) limitFields.shift();
    else if (isInvalid && attempt.isEdited) {
      call.flags.push({ kind: "edit-refused", detail: toDetail(answer.text) });
      [edited, refusedEdit] = [null, true];
    } else {
      // The provider refuses the original too, so the edit was not the cause.
      if (isInvalid && refusedEdit) call.flags.pop();
      await recordFailure(call);
      return toResponse(answer);
    }
  }
}

/** Answers an agent's request to an experiment's base URL, as its provider would. */
export const relayRequest = defineService({
  role: "member",
  input: z.object({
    id: z.uuid(),
    path: z.array(z.string()),
    request: z.custom<AgentRequest>((value) => typeof fields(value).url === "string"),
    readJson: z.custom<() => Promise<Buffer | undefined>>((value) => typeof value === "function").optional(),
  }),
  async run(context, { id, path, request, readJson }): Promise<Response> {
    const opening = openExperiment(context, id).catch((error) => {
      throw error instanceof ModelError ? new ServiceError("forbidden", error.message) : error;
    });
    // The body is read meanwhile, and to its end even if the test is refused: the agent may not listen before that.
    opening.catch(() => {});
    const json = await readJson?.();
    const opened = await opening;
    const { experiment, apiKey, prices, hardCap, sender } = opened;
    const { endpoint, ...given } = readAddress(path, request.headers);
    const [routing, { signal }] = [parseInput(routingSchema, given), request];
    const aside = DIALECTS.filter(({ sideRoutes }) => sideRoutes.test(`${request.method} ${endpoint}`));
    if (aside.length > 0) {
      if (experiment.status === "ended") throw hasEnded();
      const { dialect, send } = sender(aside, endpoint, request);
      if (json === undefined) return passOn(send, json, signal, apiKey);
      return countTokens(context, opened, { dialect, routing, json, send, signal });
    }
    const called = DIALECTS.filter(({ calls }) => calls.test(endpoint));
    if (called.length === 0 || json === undefined)
      throw new ServiceError("not-found", `The gateway takes POST at ${DIALECTS.map(({ path }) => path).join(", ")}.`);

    const { dialect, send } = sender(called, endpoint, request);
    const { body, model, read } = readRequest(id, dialect, endpoint, json);
    const refusal = dialect.refusal?.(body);
    if (refusal) return Response.json(refusal, { status: 400 });
    if (hardCap?.maxTokens === null && !prices.ratesAt(model, Date.now())) {
      const remedy = "Enter its price in the settings, add a cap in tokens, or let the cap only warn.";
      throw new ServiceError(
        "invalid",
        `No price is known for ${model}, so a cap in dollars cannot hold it. ${remedy}`,
      );
    }
    const arrival = { routing, json, send, signal, read };
    return admit(context, opened, arrival, (call) => sendCall(call, json, send, apiKey));
  },
});
