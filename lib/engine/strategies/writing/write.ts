import type { ModelSettings } from "@/lib/engine/models/settings";
import { contentKey, type TextStore } from "@/lib/engine/models/store";
import type { ModelReply } from "@/lib/engine/models/types";
import type { Rejection, WriteRequest, Written } from "@/lib/engine/strategies/types";
import { judgeReply } from "./judge";
import { KEEP_REQUESTS, summaryPrompt } from "./prompts";
import { type TextRequest, type WriterRequest, writerRequest } from "./request";
import {
  judgePatch,
  ownState,
  PATCH_TRIES,
  patchRequest,
  retryRequest,
  type StateRequest,
  sizedState,
  stateAndNews,
} from "./state";
import type { StateSchema } from "./state-schema";

/** A model behind a connection, as it was when it was chosen. */
export interface ChosenModel {
  connection: { id: string; name: string; host: string };
  model: string;
  settings: ModelSettings;
}

/** Null where no reply is to be had without paying. Each `draw` of the same request is a reply of its own. */
export type Ask = (request: WriterRequest, draw?: number) => Promise<ModelReply | null>;

export function replyKey({ connection, model, settings }: ChosenModel, request: WriterRequest, draw = 0): string {
  // Settings that have been through the database come back in another order.
  return contentKey([connection.id, connection.host, model, Object.entries(settings).sort(), request, draw]);
}

/** Gives what the model has already replied, and never calls it. */
export function recalling(store: Pick<TextStore, "read">, model: ChosenModel): Ask {
  return async (request, draw) => JSON.parse((await store.read(replyKey(model, request, draw))) ?? "null");
}

/** The same for a saved comparison, whose summaries may have been asked for in the first wording. */
export function recallingSaved(store: Pick<TextStore, "read">, model: ChosenModel): Ask {
  const recall = recalling(store, model);
  return async (request, draw) => {
    const reply = await recall(request, draw);
    const [first, ...rest] = request.messages;
    const prompt = summaryPrompt(request.maxOutputTokens);
    if (reply || first?.content !== prompt) return reply;
    return recall(
      { ...request, messages: [{ role: "system", content: prompt.replace(KEEP_REQUESTS, "") }, ...rest] },
      draw,
    );
  };
}

export type ModelWriteRequest = TextRequest | StateRequest;

export function isForModel(request: WriteRequest): request is ModelWriteRequest {
  return request.task === "summary" || request.task === "reasoning" || request.task === "state";
}

export interface Writing {
  ask: Ask;
  /** The agent's tokens to each o200k token. */
  scale: number;
  schema: StateSchema;
  /** What the agent was asked to do. A state's writer is told. */
  task: string;
}

export interface WrittenByModel {
  written: Written | Rejection;
  /** Each call that it took. A state takes none if nothing is new, or if the agent wrote its own patch. */
  exchanges: { request: WriterRequest; reply: ModelReply }[];
}

async function writeState(request: StateRequest, { ask, scale, schema, task }: Writing) {
  const { state, news } = stateAndNews(request, schema);
  const exchanges: WrittenByModel["exchanges"] = [];
  const own = news.length === 0 ? sizedState(state, scale) : ownState(request, schema, scale);
  if (own) return { written: own, exchanges };
  let call = patchRequest(request, schema, task);
  for (;;) {
    const reply = await ask(call);
    if (!reply) return null;
    exchanges.push({ request: call, reply });
    const written = judgePatch(request, schema, reply, scale);
    if (!("rejected" in written) || exchanges.length === PATCH_TRIES) return { written, exchanges };
    call = retryRequest(call, reply, written);
  }
}

/** Has a model write what a strategy asked for, and checks it. Null if `ask` gave no reply. */
export async function writeText(request: ModelWriteRequest, writing: Writing): Promise<WrittenByModel | null> {
  if (request.task === "state") return writeState(request, writing);
  const call = writerRequest(request);
  const reply = await writing.ask(call);
  return reply && { written: judgeReply(request, reply, writing.scale), exchanges: [{ request: call, reply }] };
}
