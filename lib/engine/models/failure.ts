import { APICallError } from "ai";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import { BAD_KEY, NO_CREDIT } from "./account";
import { isRefusal, rootCause } from "./refusal";
import { type FailureScope, ModelError } from "./types";

const MAX_DETAIL_CHARS = 400;

/** A proxy gave up waiting, and the model behind it may have gone on. */
const TIMED_OUT = [408, 504, 524];

const ADVICE: Record<number, string> = {
  401: "The provider refused the key",
  402: "The account has no credit or quota left",
  403: "The provider refused access",
  404: "The provider knows no such model or address",
  429: "The provider's rate limit was reached",
};

/** A server may echo the key, whatever its shape. */
function fitToShow(text: string, apiKey: string): string {
  const masked = maskSecrets(apiKey ? text.replaceAll(apiKey, "[key]") : text).text;
  return masked.length > MAX_DETAIL_CHARS ? `${masked.slice(0, MAX_DETAIL_CHARS)}…` : masked;
}

function retryAfterMs({ responseHeaders = {}, responseBody = "" }: APICallError): number | undefined {
  const after = responseHeaders["retry-after"];
  return [
    Number(responseHeaders["retry-after-ms"]),
    Number(after) * 1000,
    Math.max(0, Date.parse(after ?? "") - Date.now()),
    // Google says it in the body.
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(responseBody)?.[1]) * 1000,
  ].find((ms) => ms >= 0);
}

function httpFailure(error: APICallError, status: number, detail: string): ModelError {
  const body = error.responseBody ?? "";
  const waitMs = retryAfterMs(error);
  // Anthropic's rate limits always name a wait. Its spend cap names none.
  const capped = status === 429 && waitMs === undefined && /^\s*\{\s*"type":\s*"error"/.test(body);
  const broke = capped || ((status === 400 || status === 429) && NO_CREDIT.test(body));
  const meaning = broke ? 402 : BAD_KEY.test(body) ? 401 : status;
  const scope = meaning >= 401 && meaning <= 405 ? "connection" : error.isRetryable ? "provider" : "request";
  const message = `${ADVICE[meaning] ?? "The provider answered with an error"} (HTTP ${status})${detail ? `: ${detail}` : "."}`;
  return new ModelError(message, scope, {
    isLost: TIMED_OUT.includes(status),
    retry: scope === "provider" && error.responseHeaders?.["x-should-retry"] !== "false",
    retryAfterMs: waitMs,
  });
}

/** Says what a failed attempt means. The original is left behind, because it holds the prompt and may hold the key. */
export function describeFailure(thrown: unknown, apiKey: string): ModelError {
  if (thrown instanceof ModelError) return thrown;
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const cause = rootCause(error);
  const failure = (message: string, scope: FailureScope, retry: boolean) =>
    new ModelError(fitToShow(message, apiKey), scope, { retry, isLost: scope === "provider" });

  if (isRefusal(cause)) return failure(cause.message, "connection", false);
  if (cause.name === "TimeoutError") return failure("The provider did not answer in time.", "provider", true);
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  if (APICallError.isInstance(error) && status && status >= 300) {
    return httpFailure(error, status, fitToShow(error.message, apiKey));
  }
  if ("code" in cause && typeof cause.code === "string") {
    const unreachable = /REFUSED|NOTFOUND|EAI_AGAIN|UNREACH|CONNECT_TIMEOUT|CERT|SSL/.test(cause.code);
    const message = `The connection to the provider failed (${cause.code}).`;
    return failure(message, unreachable ? "connection" : "provider", !/CERT|SSL|MAX_SIZE/.test(cause.code));
  }
  // Gateways report a failure upstream in the body of a 200.
  if (APICallError.isInstance(error) && status) {
    return failure(`The answer is not a model's reply: ${error.responseBody ?? error.message}`, "provider", true);
  }
  return failure(`The call failed: ${error.message}`, "provider", false);
}

/** The same for a provider's answer with an error's status. */
export function describeAnswer(statusCode: number, responseBody: string, message: string, apiKey: string): ModelError {
  return describeFailure(
    new APICallError({ message, url: "", requestBodyValues: {}, statusCode, responseBody }),
    apiKey,
  );
}

/** Gives one attempt its time. Throws `ModelError`, or the signal's reason. */
export async function attempt<Result>(
  make: (signal: AbortSignal) => PromiseLike<Result>,
  { apiKey, signal, timeoutMs }: { apiKey: string; signal?: AbortSignal; timeoutMs: number },
): Promise<Result> {
  // Node 20 can collect an `AbortSignal.timeout` that only `AbortSignal.any` refers to, and it then never fires.
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(new DOMException("Timed out", "TimeoutError")), timeoutMs);
  try {
    return await make(signal ? AbortSignal.any([signal, timeout.signal]) : timeout.signal);
  } catch (thrown) {
    signal?.throwIfAborted();
    throw describeFailure(thrown, apiKey);
  } finally {
    clearTimeout(timer);
  }
}
