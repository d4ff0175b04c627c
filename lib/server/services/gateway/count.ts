import { fields, list, text } from "@/lib/engine/importers/fields";
import { writeBody } from "@/lib/gateway/body";
import type { Dialect } from "@/lib/gateway/dialects/dialect";
import { readHistory } from "@/lib/gateway/history";
import { signsOf } from "@/lib/gateway/match";
import { log } from "@/lib/server/log";
import { refuseDeep } from "../json";
import type { Context } from "../service";
import { type Arrival, callOf } from "./admit";
import { findClaim } from "./claim";
import { editRequest } from "./edit";
import { passOn } from "./forward";
import type { Opened } from "./open";
import { impatient, promptly } from "./patience";

type Counting = Omit<Arrival, "read"> & { dialect: Dialect };

/** Null unless the body goes on from a call of a conversation whose strategy changes it. */
async function editedBody(context: Context, opened: Opened, counting: Counting) {
  const { experiment, isFromMemory } = opened;
  const { dialect, routing, json } = counting;
  const body = fields(await new Response(json.toString()).json().catch(() => null));
  if (isFromMemory || list(body[dialect.list]).length < 2) return null;
  const history = readHistory(dialect, body, text(body.model) ?? experiment.agent.model);
  const claim = await promptly(findClaim(context.db, experiment, { routing, signs: signsOf(history), history }));
  const edited = claim && (await editRequest({ ...callOf(context, opened, counting, history, claim), isFree: true }));
  return edited?.body ?? null;
}

/**
 * Has the provider count a request as it would be sent. An agent that was told the size of its whole history would
 * compact a prompt that the strategy keeps short.
 */
export async function countTokens(given: Context, opened: Opened, counting: Counting): Promise<Response> {
  const { send, json, signal } = counting;
  refuseDeep(json);
  const context = { ...given, threads: impatient(given.threads) };
  const body = await editedBody(context, opened, counting).catch((err) => {
    log.warn({ err }, "The gateway had a request counted unchanged");
  });
  const response = body && (await passOn(send, writeBody(body, counting.dialect), signal, opened.apiKey));
  return response && response.status !== 400 ? response : passOn(send, json, signal, opened.apiKey);
}
