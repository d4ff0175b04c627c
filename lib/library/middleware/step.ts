import type { Strategy } from "@/lib/engine/strategies/spec";
import type { StateSchema } from "@/lib/engine/strategies/writing/state-schema";
import type { History } from "@/lib/gateway/history";
import type { Claim, Conversations } from "./conversations";
import type { MiddlewareError, MiddlewareOptions } from "./options";
import type { Outbox } from "./outbox";
import { detailOf, type Report } from "./report";
import type { Model, Params } from "./sdk";

/** What all calls through one middleware share. */
export interface Settings {
  /** For a request that can take the recall tool, and for one that cannot. */
  strategies: { recalling: Strategy; plain: Strategy };
  writer?: Model;
  store: MiddlewareOptions["store"];
  schema: StateSchema;
  breakpoints: boolean;
  conversations: Conversations;
  /** Null unless traces are wanted. */
  outbox: Outbox | null;
  report: Report;
}

/** One call of the wrapped model. */
export interface Step extends Claim {
  settings: Settings;
  model: Model;
  /** The request as it would be without a strategy. */
  params: Params;
  history: History;
}

/** Tells both the trace and the app. */
export function raise(
  { call, settings }: Step,
  kind: Exclude<MiddlewareError["kind"], "store-failed" | "trace-failed">,
  cause: unknown,
): void {
  call.flags.push({ kind, detail: detailOf(cause) });
  settings.report(kind, cause);
}
