import { destination, pino } from "pino";

/** JSON lines on standard error. */
export const log = pino({ base: null, serializers: { err: describeError } }, destination({ dest: 2, sync: true }));

/** A failed query is described by its cause, because its own message lists parameters that can hold a trace's text. */
export function describeError(error: unknown): { message: string; stack?: string } {
  if (!(error instanceof Error)) return { message: String(error) };
  return "params" in error && error.cause ? describeError(error.cause) : { message: error.message, stack: error.stack };
}
