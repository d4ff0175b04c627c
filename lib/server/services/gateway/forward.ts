import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { describeAnswer, describeFailure } from "@/lib/engine/models/failure";
import type { ModelError } from "@/lib/engine/models/types";
import { isRecall } from "@/lib/engine/strategies/recall/tool";
import { agentHeaders } from "@/lib/gateway/headers";
import { readReply } from "@/lib/gateway/reply";
import { relayStream } from "@/lib/gateway/stream";
import { ServiceError } from "../error";
import type { Attempt, Call } from "./call";
import type { Send } from "./open";
import { quietly, recordLeaving, recordReply } from "./record";
import { holdFor } from "./spend";
import { keepTrack } from "./under-way";

/** After the agent hangs up, the provider has this long to finish, since only then does it say what it billed. */
const GRACE_MS = 30_000;

/** A provider's own refusal. */
export type Refusal = Awaited<ReturnType<typeof readRefusal>>;

const unreachable = (error: unknown, apiKey: string) =>
  new ServiceError("unreachable", describeFailure(error, apiKey).message);

/** A server may echo the key in an error. */
export async function readRefusal(response: Response, apiKey: string) {
  const text = await response.text().catch(() => "");
  const { status, headers } = response;
  return { status, headers: agentHeaders(headers), text: apiKey ? text.replaceAll(apiKey, "[key]") : text };
}

/** Neither this server nor a proxy before it may compress or gather the events. */
function unbuffer(headers: Headers): void {
  headers.set("cache-control", "no-store, no-transform");
  headers.set("x-accel-buffering", "no");
}

export const toResponse = ({ text, ...init }: Refusal) => new Response(text, init);

/** Sends the agent's own bytes, and relays the answer without reading it. */
export async function passOn(send: Send, json: Buffer | undefined, signal: AbortSignal, apiKey: string) {
  const response = await send(json, signal).catch((error) => {
    throw unreachable(error, apiKey);
  });
  if (!response.ok) return toResponse(await readRefusal(response, apiKey));
  const headers = agentHeaders(response.headers);
  if (headers.get("content-type")?.includes("text/event-stream")) unbuffer(headers);
  return new Response(response.body, { headers });
}

/** Sends one attempt under the cap, and relays the reply as it arrives. */
export async function forward(call: Call, attempt: Attempt, send: Send, apiKey: string): Promise<Response | Refusal> {
  const settle = await holdFor(call, attempt);
  const hangUp = new AbortController();
  let [hasLeft, isOver] = [false, false];
  function left() {
    if (hasLeft || isOver) return;
    hasLeft = true;
    setTimeout(() => hangUp.abort(), GRACE_MS).unref();
    void recordLeaving(call);
  }
  call.signal.addEventListener("abort", left);

  const at = Date.now();
  const answering = send(attempt.json, hangUp.signal);
  // The prompt is stored while the provider works on it. After a moment, so that the request is on its way first.
  const prompt = sleep(5).then(async () => (await call.blocks()).save(attempt.sent));
  const saving = quietly(prompt);
  async function failed({ scope, message, attempt: { isLost } }: ModelError) {
    isOver = true;
    if (scope !== "request" && !hasLeft) call.flags.push({ kind: "provider-failed", detail: message });
    await Promise.all([saving, quietly(settle(isLost ? "worst" : "nothing"))]);
  }
  const response = await answering.catch(async (thrown) => {
    const error = describeFailure(thrown, apiKey);
    if (error.attempt.isLost) call.flags.push({ kind: "interrupted", detail: error.message });
    await failed(error);
    throw unreachable(error, apiKey);
  });
  if (!response.ok) {
    const refusal = await readRefusal(response, apiKey);
    await failed(describeAnswer(refusal.status, refusal.text, "", apiKey));
    return refusal;
  }

  const headers = agentHeaders(response.headers);
  const isStream = headers.get("content-type")?.includes("text/event-stream") ?? false;
  async function ended(text: string, isBroken: boolean) {
    isOver = true;
    const latencyMs = Date.now() - at;
    const reply = readReply(call.history, text, isStream);
    await saving;
    const isWhole = reply.isWhole && !isBroken;
    const record = () => {
      const recording = recordReply(call, attempt, { ...reply, isWhole }, { at, latencyMs, hasLeft, settle });
      return quietly(Promise.all([prompt, recording]), call);
    };
    // An agent that has a tool to run gets its reply first. Any other reply may be a summary, or be tried again, and
    // another process could not tell from the next request that it has to wait for this write.
    const goesFirst = isWhole && !hasLeft && reply.blocks.at(-1)?.kind === "tool-call" && !reply.blocks.some(isRecall);
    const recording = goesFirst ? setImmediate().then(record) : record();
    keepTrack(recording, { experimentId: call.experiment.id, head: call.history.pieces.at(-1)?.head ?? "" });
    if (!goesFirst) await recording;
  }

  if (isStream && response.body) {
    unbuffer(headers);
    const relaying = { isLast: call.history.dialect.isLast, hidesUsage: attempt.hidesUsage, ended, left };
    return new Response(relayStream(response.body, relaying), { headers });
  }
  const text = await response.text().catch(async (thrown) => {
    await ended("", true);
    throw unreachable(thrown, apiKey);
  });
  await ended(text, false);
  return new Response(text, { headers });
}
