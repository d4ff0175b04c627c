import { z } from "zod";

const MAX_COUNT = 100_000_000;

/** A whole number. Forms show the title and the unit. */
export function count(title: string, unit: string, min = 0) {
  return z.int().min(min).max(MAX_COUNT).meta({ title, unit });
}

export function share(title: string) {
  return z.number().gt(0).max(1).meta({ title, unit: "share" });
}

export const keptUserTokens = count("Keep user messages up to", "tokens").optional();

export const flag = (title: string) => z.boolean().optional().meta({ title });

/** For an option that copies one agent's habit. A form shows it only when a spec has set it. */
export const specOnly = <Option extends z.ZodType>(option: Option) => option.meta({ ...option.meta(), specOnly: true });

export const ownPruning = specOnly(flag("The agent's own pruning goes on"));

/** Left out, it is on in the gateway and the library, and off elsewhere. */
export const recall = specOnly(flag("The agent can ask for a result back"));

export function tokensText(tokens: number): string {
  return tokens >= 1000 ? `${Number((tokens / 1000).toFixed(1))}k tokens` : `${tokens} tokens`;
}

export function plural(amount: number, noun: string): string {
  return amount === 1 ? noun : `${amount} ${noun}s`;
}
