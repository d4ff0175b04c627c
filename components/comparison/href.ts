import { DEFAULT_FLOOR } from "@/lib/engine/plan/floors";

/** The minimum of facts kept as an address holds it. The default is left out. */
export function floorParam(floor: number | undefined): number | undefined {
  return floor === undefined || floor === DEFAULT_FLOOR ? undefined : Math.round(floor * 100);
}

function withQuery(path: string, query: Record<string, string | number | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

// Each takes the minimum that the reader chose, so that no way out of a comparison and back loses it.

export const comparisonHref = (id: string, floor: number | undefined) => withQuery(`/comparisons/${id}`, { floor });

/** The form, filled in from a comparison. */
export const againHref = (id: string, floor: number | undefined) => withQuery("/comparisons/new", { from: id, floor });
