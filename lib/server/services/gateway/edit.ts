import { ModelError } from "@/lib/engine/models/types";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import { applyStrategy } from "@/lib/gateway/apply";
import { isUnchanged } from "@/lib/gateway/arms";
import { askingForPatch } from "@/lib/gateway/patch";
import { type Rendered, render } from "@/lib/gateway/render";
import { isInUse } from "@/lib/gateway/stages";
import { describeError, log } from "@/lib/server/log";
import type { Call } from "./call";
import { withRecallTool } from "./recall";
import { writerFor } from "./writer";

const DETAIL_CHARS = 400;

export const toDetail = (text: string) => maskSecrets(text).text.slice(0, DETAIL_CHARS);

/** The request as its arm's strategy leaves it. Null if the arm is unchanged, or if the strategy fails. */
export async function editRequest(call: Call): Promise<Rendered | null> {
  const { experiment, claim, flags, signal } = call;
  try {
    const spec = experiment.arms[claim.arm]?.spec ?? "";
    if (isUnchanged(parseSpec(spec))) return null;
    if (!isInUse(experiment, claim)) {
      flags.push({ kind: "variant-changed" });
      return null;
    }
    const [{ strategy, history }, blocks] = await Promise.all([withRecallTool(call, spec), call.blocks()]);
    await blocks.measure(history.pieces);
    const applied = await applyStrategy(strategy, history, { ...blocks, write: writerFor({ ...call, history }) });
    const asking = askingForPatch(history, applied, strategy, experiment.writer?.schema ?? []);
    const rendered = render(history, asking, strategy.traits);
    if (rendered.lacksBreakpoint) flags.push({ kind: "no-breakpoint" });
    return history === call.history ? rendered : { ...rendered, body: rendered.body ?? history.body };
  } catch (err) {
    if (signal.aborted) return null;
    if (!(err instanceof ModelError)) log.warn({ err }, "A strategy failed in the gateway");
    const kind = err instanceof ModelError && err.scope !== "request" ? "writer-unavailable" : "strategy-failed";
    flags.push({ kind, detail: toDetail(describeError(err).message) });
    return null;
  }
}
