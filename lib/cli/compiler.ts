import { setFlagsFromString } from "node:v8";

/**
 * V8 inlines as if a program ran for hours, and each thread compiles for itself. In a replay of some seconds that is
 * a third of all the work, on cores that the replay could use.
 */
export function compileLess(): void {
  setFlagsFromString("--max-inlined-bytecode-size=150");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=250");
  setFlagsFromString("--no-turbo-loop-peeling");
}
