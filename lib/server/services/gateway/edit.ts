import { ModelError } from "@/lib/engine/models/types";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import { applyStrategy } from "@/lib/gateway/apply";
import { isUnchanged } from "@/lib/gateway/arms";
import { askingForPatch } from "@/lib/gateway/patch";
import { type Rendered, render } from "@/lib/gateway/render";
import { isSideCall } from "@/lib/gateway/side";
import { isInUse } from "@/lib/gateway/stages";
import { describeError, log } from "@/lib/server/log";
import type { Call } from "./call";
import { PATIENCE, promptly, whileAnswering } from "./patience";
import { withRecallTool } from "./recall";
import { writerFor } from "./writer";

const DETAIL_CHARS = 400;

export const toDetail = (text: string) => maskSecrets(text).text.slice(0, DETAIL_CHARS);

/** After it has kept an agent waiting in vain, a test's summarising model is not asked for this long. */
const REST_MS = 5 * 60_000;
/** By the experiment's id. */
const restsUntil = new Map<string, number>();

async function edit(call: Call, spec: string, onAsking: () => void): Promise<Rendered> {
  const { experiment, flags } = call;
  const [{ strategy, history }, blocks] = await promptly(Promise.all([withRecallTool(call, spec), call.blocks()]));
  await blocks.measure(history.pieces);
  const writer = writerFor({ ...call, history });
  const applied = await applyStrategy(strategy, history, {
    ...blocks,
    write(request, place) {
      onAsking();
      return writer(request, place);
    },
  });
  const asking = askingForPatch(history, applied, strategy, experiment.writer?.schema ?? []);
  const rendered = render(history, asking, strategy.traits);
  if (rendered.lacksBreakpoint) flags.push({ kind: "no-breakpoint" });
  return history === call.history ? rendered : { ...rendered, body: rendered.body ?? history.body };
}

const unavailable = (message: string) => new ModelError(message, "connection");

/** The request as its arm's strategy leaves it. Null if the arm is unchanged, or if the strategy fails or hangs. */
export async function editRequest(call: Call): Promise<Rendered | null> {
  const { context, experiment, claim, flags } = call;
  const deadline = new AbortController();
  // A resumed history can need more texts than there is time for, though each comes promptly.
  let askedAt = Date.now();
  const onAsking = () => (askedAt = Date.now());
  const late = unavailable(`It did not answer within ${PATIENCE.strategyMs / 1000} seconds.`);
  const timer = setTimeout(() => deadline.abort(late), PATIENCE.strategyMs);
  const isResting = Date.now() < (restsUntil.get(experiment.id) ?? 0);
  const rest = isResting ? [AbortSignal.abort(unavailable("It kept a request waiting a few minutes ago."))] : [];
  // The work may outlive the wait for it, and must then leave the call alone.
  const own = { ...call, flags: [], signal: AbortSignal.any([call.signal, deadline.signal, ...rest]) };
  try {
    const spec = experiment.arms[claim.arm]?.spec ?? "";
    if (isUnchanged(parseSpec(spec)) || isSideCall(call.history)) return null;
    if (isInUse(experiment, claim)) return await whileAnswering(context.db, edit(own, spec, onAsking), deadline.signal);
    flags.push({ kind: "variant-changed" });
    return null;
  } catch (err) {
    if (call.signal.aborted) return null;
    if (!(err instanceof ModelError)) log.warn({ err }, "A strategy failed in the gateway");
    const isOutage = err instanceof ModelError && err.scope !== "request";
    if (isOutage && (err === late || err.attempt.retry) && Date.now() - askedAt > PATIENCE.restAfterMs)
      restsUntil.set(experiment.id, Date.now() + REST_MS);
    flags.push({
      kind: isOutage ? "writer-unavailable" : "strategy-failed",
      detail: toDetail(describeError(err).message),
    });
    return null;
  } finally {
    clearTimeout(timer);
    deadline.abort();
    flags.push(...own.flags);
    call.recalled = own.recalled;
  }
}
