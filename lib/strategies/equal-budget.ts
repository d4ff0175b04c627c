import { parseSpec } from "./spec";

/** For each family that can hold its history to a size: the options that do so. */
const WITHIN: Record<string, (tokens: number) => string> = {
  summary: (tokens) => `summary:history=${tokens},cap=${Math.ceil(tokens / 2)},keep=1`,
  memory: (tokens) => `memory:cap=${Math.ceil(tokens / 2)}`,
  state: (tokens) => `state:cap=${Math.ceil(tokens / 2)}`,
};

/** The reference points, which a budget would turn into something else. */
const UNBOUNDED = ["as-recorded", "full-history"];

/**
 * A spec held to a budget of tokens beyond the fixed prefix and the task. Written text gets half of it, and whatever
 * still does not fit loses its oldest steps. The newest step always stays.
 */
export function withinBudget(spec: string, tokens: number): string {
  const { stages } = parseSpec(spec);
  if (stages.every(({ name }) => UNBOUNDED.includes(name))) return spec;
  const texts = stages.flatMap(({ name, options }) => {
    if (name === "window") return [];
    const pairs = Object.entries(options).map((pair) => pair.join("="));
    return WITHIN[name]?.(tokens) ?? (pairs.length > 0 ? `${name}:${pairs}` : name);
  });
  return [...texts, `window:tokens=${tokens}`].join("+");
}
