import type { StepOrder } from "@/lib/engine/replay/profile/steps";

/** A place in a step viewer. Everything counts from 0 here. */
export interface Place {
  trace?: number;
  strategy?: number;
  thread?: number;
  step?: number;
  open?: number;
  page?: number;
  block?: number;
  /** A comparison's minimum of facts kept, in percent, for the way back to it. */
  floor?: number;
}

const FROM_ONE = new Set(["step", "open", "page"]);

export function stepHref(path: string, place: Place): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(place)) {
    if (value !== undefined) query.set(name, String(FROM_ONE.has(name) ? value + 1 : value));
  }
  return `${path}?${query}`;
}

/** The list of a trace's steps. By default the most expensive come first. */
export function stepsHref(traceId: string, query?: StepOrder & { page?: number }): string {
  const path = `/traces/${traceId}/steps`;
  if (!query) return path;
  const { sort, order, page = 1 } = query;
  return `${path}?${new URLSearchParams({ sort, order, ...(page > 1 && { page: String(page) }) })}`;
}
