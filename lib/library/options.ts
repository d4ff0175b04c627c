import { z } from "zod";

/** A function, of the type that the option declares. */
export const callback = z.custom((value) => typeof value === "function", "Give a function").optional();

/** Callers in plain JavaScript have no compiler to name a misspelt option. */
export function checkOptions(name: string, schema: z.ZodType, options: unknown): void {
  const problems = schema
    .safeParse(options)
    .error?.issues.map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  if (problems) throw new TypeError(`Wrong options for ${name}: ${problems.join("; ")}`);
}

/** Why the library cannot apply a strategy that prunes. */
export const NO_LLMLINGUA =
  "llmlingua downloads a model and a native runtime, which the library never does. Use the command line or the gateway.";
