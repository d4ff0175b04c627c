import { describeCapReached } from "@/lib/engine/models/cap";
import type { Routing } from "@/lib/gateway/address";
import { signsOf } from "@/lib/gateway/match";
import { worstCost } from "@/lib/gateway/worst";
import { log } from "@/lib/server/log";
import { ServiceError } from "../error";
import type { Context } from "../service";
import { type Blocks, openBlocks } from "./blocks";
import type { Call } from "./call";
import { type Claim, type Claiming, claimCall, hasEnded } from "./claim";
import { passOn } from "./forward";
import type { Opened, Send } from "./open";
import { impatient, promptly } from "./patience";
import { answeringRecalls } from "./recall";
import { recordFailure } from "./record";
import { type Note, noteUnrecorded, writeBacklog } from "./unrecorded";

export interface Arrival {
  routing: Routing;
  json: Buffer;
  send: Send;
  signal: AbortSignal;
  read(): Call["history"];
}

type Handle = (call: Call) => Promise<Response>;

/** What went unrecorded is written first, since this request may go on from it. */
async function claimPromptly(context: Context, { experiment }: Opened, claiming: Claiming): Promise<Claim> {
  await promptly(writeBacklog(context.db, experiment.id));
  const claimed = claimCall(context.db, experiment, claiming);
  return promptly(claimed).catch((error) => {
    // A row that comes too late would stay pending.
    claimed.then((claim) => noteUnrecorded({ context, experiment }, { claim }, 0)).catch(() => {});
    throw error;
  });
}

/** Records a refusal or a hang-up, and passes it on. A fault of our own is left to `sendOriginal`. */
async function serve(call: Call, handle: Handle, sendOriginal: (fault: unknown) => Promise<Response>) {
  const { experiment, flags, signal } = call;
  try {
    if (experiment.status !== "ended") return await handle(call);
    flags.push({ kind: "stopped" });
    throw hasEnded();
  } catch (error) {
    if (!signal.aborted && !(error instanceof ServiceError)) return sendOriginal(error);
    await recordFailure(call);
    throw signal.aborted ? new ServiceError("invalid", "The agent hung up.") : error;
  }
}

/** Without the database a cap cannot count, but one that had no room left still has none. */
function refuseIfSpent({ hardCap, prices }: Opened, history: Call["history"], json: Buffer): void {
  if (!hardCap) return;
  const { maxUsd, maxTokens, spentUsd, spentTokens } = hardCap;
  const { usd, tokens } = worstCost(history, json, history.pieces, prices);
  if (spentUsd + usd > (maxUsd ?? Infinity) || spentTokens + tokens > (maxTokens ?? Infinity))
    throw new ServiceError("over-cap", describeCapReached({ maxUsd: maxUsd ?? 0, maxTokens: maxTokens ?? 0 }));
}

export function callOf(
  context: Context,
  { experiment, prices, apiKey, hardCap }: Opened,
  { send, signal }: Pick<Arrival, "send" | "signal">,
  history: Call["history"],
  claim: Claim,
): Call {
  let stored: Promise<Blocks> | undefined;
  const blocks = () => (stored ??= openBlocks(context, claim));
  const [hasHardCap, upstream] = [hardCap !== null, { send, apiKey }];
  return { context, experiment, prices, hasHardCap, history, claim, blocks, upstream, flags: [], signal };
}

/**
 * Gives a request its place in a conversation, and has it handled. A refusal stands. After any fault or stall of our
 * own, the request goes to the provider as it came, and is counted as unrecorded.
 */
export async function admit(given: Context, opened: Opened, arrival: Arrival, handle: Handle): Promise<Response> {
  const { experiment, apiKey, isFromMemory } = opened;
  const { routing, json, send, signal } = arrival;
  const context = { ...given, threads: impatient(given.threads) };
  let history: Call["history"] | undefined;
  let note: Note | undefined;

  async function sendOriginal(err?: unknown): Promise<Response> {
    if (err) log.error({ err }, "The gateway failed, and passed a request on unchanged");
    if (experiment.status === "ended") throw hasEnded();
    if (history) refuseIfSpent(opened, history, json);
    noteUnrecorded({ context, experiment }, note);
    return passOn(send, json, signal, apiKey);
  }

  let claim: Claim;
  try {
    history = arrival.read();
    note = { routing, signs: signsOf(history) };
    if (isFromMemory) return sendOriginal();
    claim = await claimPromptly(context, opened, { ...note, history });
  } catch (error) {
    if (error instanceof ServiceError) throw error;
    return sendOriginal(error);
  }

  const first = callOf(context, opened, arrival, history, claim);
  function sendOne(call: Call) {
    note = { claim: call.claim };
    return serve(call, handle, sendOriginal);
  }
  const response = await answeringRecalls(first, sendOne, sendOriginal);
  response.headers.set("x-turnweigh-arm", experiment.arms[claim.arm]?.name ?? "");
  return response;
}
