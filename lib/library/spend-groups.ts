import { groupSpend } from "@/lib/engine/billing/buckets";
import type { GroupKey } from "@/lib/engine/billing/grouping";
import { type Priced, type Spend, sumPriced, sumSpend } from "@/lib/engine/billing/spend";
import { dayIn, monthOf, QUARTER_HOUR_MS } from "@/lib/engine/calendar";
import { entryOf, groupBy } from "@/lib/engine/lists";
import { projectsOf, type Site } from "@/lib/engine/trace/projects";

export interface GroupOptions {
  /** Adds `groups`: a row for each combination of these that has calls. */
  by?: readonly GroupKey[];
  /** In which a call's day is reckoned. Without it, this machine's. */
  timeZone?: string;
}

type Part = Spend & Record<"day" | "model", string | null>;

/** All that it takes to group a trace's spend in any way. */
export interface Groupable {
  format: string;
  site: Site;
  parts: Part[];
}

/** A trace's spend on each day and model. */
export function partsOf(lines: Priced[], timeZone: string): Part[] {
  const days = new Map<number, string>();
  const dayOf = ({ charge: { at } }: Priced) =>
    at === null ? null : entryOf(days, Math.floor(at / QUARTER_HOUR_MS), () => dayIn(at, timeZone));
  return [...groupBy(lines, dayOf)].flatMap(([day, ofDay]) =>
    Array.from(
      groupBy(ofDay, ({ charge }) => charge.model),
      ([model, ofModel]) => ({ ...sumPriced(ofModel), day, model }),
    ),
  );
}

/** Projects are known only from all the traces together, since one log can tell of another's folder. */
export function groupTraces(traces: Groupable[], by: readonly GroupKey[], timeZone: string) {
  const projects = projectsOf(traces.map(({ site }) => site));
  const parts = traces.flatMap(({ format: agent, parts }, index) =>
    parts.map((part) => ({ ...part, agent, project: projects[index]?.name ?? null })),
  );
  const keyOf = (part: (typeof parts)[number], key: GroupKey) =>
    key === "month" ? part.day && monthOf(part.day) : part[key];
  return { by, timeZone, rows: groupSpend(parts, by, keyOf, sumSpend) };
}
