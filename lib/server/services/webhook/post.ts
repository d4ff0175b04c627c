import { webhooks } from "@/db/schema/alerts";
import { isRefusal, rootCause } from "@/lib/engine/models/refusal";
import type { Delivery } from "@/lib/reports/alerts";
import { inWorkspace } from "@/lib/server/address";
import { variable } from "@/lib/server/settings";
import { sealKey, unsealKey } from "../connections/keys";
import { own } from "../own";
import type { Context } from "../service";
import { bodyOf, type Message, signedHeaders } from "./message";

const TIMEOUT_MS = 15_000;
const UNREADABLE = "The webhook was saved under another TURNWEIGH_SECRET. Enter its address again.";

type Credentials = Record<"url" | "signingSecret", string>;

export const seal = ({ secret, workspaceId }: Context, origin: string, credentials: Credentials) =>
  sealKey(secret, { workspaceId, baseUrl: origin }, JSON.stringify(credentials));

export type Webhook = NonNullable<Awaited<ReturnType<typeof loadWebhook>>>;

export async function loadWebhook(context: Context) {
  const row = await own(context, webhooks).find();
  if (!row) return null;
  const json = unsealKey(context.secret, { workspaceId: context.workspaceId, baseUrl: row.origin }, row.sealed);
  return {
    host: new URL(row.origin).host,
    appOrigin: variable(process.env, "TURNWEIGH_URL") ?? row.appOrigin,
    credentials: json === null ? null : (JSON.parse(json) as Credentials),
  };
}

/** `pending` means that it was not taken and may be later. */
export type Outcome = { delivery: Delivery; deliveryError: string | null };

async function ofAnswer(response: Response, host: string): Promise<Outcome> {
  const { ok, status } = response;
  const text = await response.text().catch(() => "");
  if (ok) return { delivery: "sent", deliveryError: null };
  // Slack names its reason in a word, such as channel_is_archived. Nothing else of an answer is shown.
  const reason = /^[a-z_]{3,60}$/.test(text) ? ` (${text})` : "";
  const deliveryError = `${host} answered with status ${status}${reason}.`;
  if (status === 504) return { delivery: "unconfirmed", deliveryError };
  return { delivery: status === 408 || status === 429 || status >= 500 ? "pending" : "failed", deliveryError };
}

/** What can go wrong once the request is on its way. */
const LOST = /^(TimeoutError|UND_ERR_SOCKET|ECONNRESET|EPIPE|HPE_|HTTPParserError)/;

function ofError(error: Error, host: string): Outcome {
  const cause: NodeJS.ErrnoException = rootCause(error);
  if (isRefusal(cause)) return { delivery: "failed", deliveryError: cause.message };
  if (LOST.test(cause.name) || LOST.test(String(cause.code))) {
    return { delivery: "unconfirmed", deliveryError: `${host} did not answer, so it may or may not have arrived.` };
  }
  return { delivery: "pending", deliveryError: `${host} could not be reached${cause.code ? ` (${cause.code})` : ""}.` };
}

export async function post({ outbound, workspaceId }: Context, webhook: Webhook, message: Message): Promise<Outcome> {
  const { host, appOrigin, credentials } = webhook;
  if (!credentials) return { delivery: "failed", deliveryError: UNREADABLE };
  const body = bodyOf({ ...message, path: inWorkspace(workspaceId, message.path) }, appOrigin);
  const signed = signedHeaders(credentials.signingSecret, message.id, Math.floor(Date.now() / 1000), body);
  const headers = { "content-type": "application/json", ...signed };
  return outbound(credentials.url, { method: "POST", headers, body, signal: AbortSignal.timeout(TIMEOUT_MS) }).then(
    (response) => ofAnswer(response, host),
    (error: Error) => ofError(error, host),
  );
}
