import { textOf } from "@/lib/engine/models/text";
import type { ModelReply } from "@/lib/engine/models/types";
import type { Json, Rejection, WriteRequest, Written } from "@/lib/engine/strategies/types";
import type { PromptBlock } from "@/lib/engine/trace/prompt-block";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import { textTokens } from "@/lib/engine/trace/tokens";
import { isJsonObject, objectsIn } from "../json";
import { patcherFor } from "../state-patch";
import type { JsonObject } from "../types";
import { splitPatch } from "./own-patch";
import type { WriterRequest } from "./request";
import { fieldLines, JSON_TYPES, type StateField, type StateSchema } from "./state-schema";
import { transcript } from "./transcript";

export type StateRequest = Extract<WriteRequest, { task: "state" }>;

/** The first try, and two more after a patch that was refused. */
export const PATCH_TRIES = 3;
/** Beyond the state's own size: a patch's frame, and a little thought. */
const ROOM_TOKENS = 200;
const OWN_STATE_SLACK = 1.25;

const EMPTY: Record<StateField["type"], Json | undefined> = { text: "", number: undefined, list: [], map: {} };

const isOwnState = ({ kind, form }: PromptBlock) => kind === "state" && form === "written";

/** The state that a request starts from, and the blocks that it has not yet taken in. */
export function stateAndNews({ sources }: StateRequest, schema: StateSchema): { state: Json; news: PromptBlock[] } {
  const previous = sources.find(isOwnState);
  const empty = schema.flatMap(({ name, type }) => (EMPTY[type] === undefined ? [] : [[name, EMPTY[type]]]));
  return {
    state: objectsIn(previous?.text ?? "")[0]?.value ?? Object.fromEntries(empty),
    news: sources.filter((block) => block !== previous && block.text !== ""),
  };
}

export function sizedState(state: Json, scale: number): Written {
  const text = JSON.stringify(state);
  return { text, tokens: Math.round(textTokens(text) * scale) };
}

export function patchRequest(request: StateRequest, schema: StateSchema, task: string): WriterRequest {
  const { state, news } = stateAndNews(request, schema);
  const system = [
    "You keep the JSON state of an agent. The agent sees the state in place of its history, so whatever it may need later must be in it, with identifiers, paths and numbers exactly as they stand. The fields:",
    ...fieldLines(schema),
    `Reply with one JSON object, a patch that holds only the fields that change. Objects merge, null deletes a key, and an array replaces the whole old array. Use {} for no change. Keep the state under ${request.budgetTokens} tokens.`,
  ];
  const user = [
    task && `The agent's task:\n${task}`,
    `What has just happened:\n${transcript(news)}`,
    `The state so far:\n${JSON.stringify(state)}`,
    "Write the patch, as JSON.",
  ];
  return {
    messages: [
      { role: "system", content: maskSecrets(system.join("\n")).text },
      { role: "user", content: maskSecrets(user.filter(Boolean).join("\n\n")).text },
    ],
    cacheAfter: [],
    maxOutputTokens: request.budgetTokens + ROOM_TOKENS,
  };
}

/** The same request again, with the patch that was refused and why. */
export function retryRequest(call: WriterRequest, reply: ModelReply, { detail }: Rejection): WriterRequest {
  const masked = (text: string) => maskSecrets(text).text;
  return {
    ...call,
    messages: [
      ...call.messages,
      { role: "assistant", content: masked(textOf(reply).trim() || "(nothing)") },
      { role: "user", content: masked(`${detail} Write the patch again, as JSON.`) },
    ],
  };
}

function jsonSchemaOf(schema: StateSchema): JsonObject {
  const properties = Object.fromEntries(schema.map(({ name, type }) => [name, { type: JSON_TYPES[type] }]));
  return { type: "object", properties, additionalProperties: false };
}

/** The state after the patch in a reply, or why it stays as it was. */
export function judgePatch(
  request: StateRequest,
  schema: StateSchema,
  reply: ModelReply,
  scale: number,
): Written | Rejection {
  // What was cut off may end in an inner object, which is not the patch.
  if (reply.cutOff) return { rejected: "cut-off", detail: "The patch was too long to finish." };
  return patchedState(request, schema, objectsIn(textOf(reply)).at(-1)?.value, scale);
}

/** The state after the patch that the agent wrote in its own reply. Null if it wrote none that is valid. */
export function ownState(request: StateRequest, schema: StateSchema, scale: number): Written | null {
  const own = request.sources.flatMap((block) => splitPatch(block)?.patch ?? []).at(-1);
  // States are stored. An object that does not start the patch is an inner one of broken JSON.
  const [first] = objectsIn(maskSecrets(own ?? "").text.trim());
  // A model cannot count its provider's tokens, and a state that is a little long costs less than a second call.
  const roomy = { ...request, budgetTokens: request.budgetTokens * OWN_STATE_SLACK };
  const written = first?.start === 0 ? patchedState(roomy, schema, first.value, scale) : null;
  return written && !("rejected" in written) ? written : null;
}

function patchedState(request: StateRequest, schema: StateSchema, patch: unknown, scale: number): Written | Rejection {
  if (!isJsonObject(patch)) return { rejected: "invalid-patch", detail: "The reply holds no valid JSON object." };
  const patched = patcherFor(jsonSchemaOf(schema))(stateAndNews(request, schema).state, patch);
  if ("error" in patched) return { rejected: "invalid-patch", detail: patched.error.message };
  const written = sizedState(patched.state, scale);
  if (written.tokens <= request.budgetTokens) return written;
  const detail = `The state would have ${written.tokens} tokens, of ${request.budgetTokens} allowed.`;
  return { rejected: "too-long", detail };
}
