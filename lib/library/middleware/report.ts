import { maskSecrets } from "@/lib/engine/trace/secrets";
import { FLAGS } from "@/lib/gateway/types";
import type { MiddlewareError, MiddlewareOptions } from "./options";

const DETAIL_CHARS = 400;
const MEANINGS = {
  ...FLAGS,
  "store-failed": "A written text could not be stored.",
  "trace-failed": "A trace was not recorded or delivered.",
};

export type Report = (kind: MiddlewareError["kind"], cause: unknown) => void;

export const detailOf = (cause: unknown) =>
  maskSecrets(cause instanceof Error ? cause.message : String(cause)).text.slice(0, DETAIL_CHARS);

/** Tells the app of a failure. Nothing that its listener does reaches the agent. */
export function reporter(onError: MiddlewareOptions["onError"]): Report {
  const warned = new Set<string>();
  function warn({ kind, message }: MiddlewareError) {
    if (!warned.has(kind)) process.emitWarning(message, { type: "Turnweigh", code: kind });
    warned.add(kind);
  }
  return async (kind, cause) => {
    const error = Object.assign(new Error(`${MEANINGS[kind]} ${detailOf(cause)}`, { cause }), { kind });
    try {
      await (onError ?? warn)(error);
    } catch {
      warn(error);
    }
  };
}
