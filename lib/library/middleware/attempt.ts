import { fields } from "@/lib/engine/importers/fields";
import type { Traits } from "@/lib/engine/strategies/types";
import type { Applied } from "@/lib/gateway/apply";
import type { Laid } from "@/lib/gateway/dialects/dialect";
import type { Keyed } from "@/lib/gateway/history";
import { render } from "@/lib/gateway/render";
import { withBreakpoints } from "./breakpoints";
import { aiSdk } from "./layout";
import type { Params } from "./sdk";
import type { Step } from "./step";

/** A request to send, and the blocks in it. */
export interface Attempt {
  params: Params;
  sent: readonly Keyed[];
}

/** The provider found the request invalid. */
export const isRefusal = (error: unknown) => [400, 422].includes(Number(fields(error).statusCode));

/** The request that holds a strategy's prompt or, without one, the app's own messages. */
export function attemptAt(
  { params, history, settings }: Step,
  applied: Applied | null,
  traits: Traits = {},
  cachesEnd = !traits.restates,
): Attempt {
  let wanted: number[] = [];
  function finish(laid: Laid[]) {
    wanted = laid.flatMap(({ isBreakpoint }, at) => (isBreakpoint ? at : []));
    return laid.map(({ message }) => message);
  }
  const rendered = applied && render({ ...history, dialect: { ...aiSdk, finish } }, applied, traits);
  const edited = rendered?.body ? { ...params, prompt: rendered.body.prompt as Params["prompt"] } : params;
  return {
    params: settings.breakpoints ? withBreakpoints(edited, history.model, wanted, { ...traits, cachesEnd }) : edited,
    sent: rendered?.sent ?? history.pieces,
  };
}
