import { setFlagsFromString } from "node:v8";

/**
 * V8 inlines as if a program ran for hours, and each thread compiles for itself. In a command of some seconds that is
 * up to a third of all the work, on cores that the command could use.
 */
export function compileLess(): void {
  setFlagsFromString("--max-inlined-bytecode-size=150");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=250");
  setFlagsFromString("--no-turbo-loop-peeling");
}
