import { destination, pino } from "pino";

/** JSON lines on standard error. A failed query's parameters are left out, because they can hold a trace's text. */
export const log = pino({ base: null, serializers: { err: describe } }, destination({ dest: 2, sync: true }));

function describe(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  return "params" in error && error.cause ? describe(error.cause) : { message: error.message, stack: error.stack };
}
