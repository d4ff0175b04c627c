import { groupSpend } from "@/lib/engine/billing/buckets";
import { type Charge, chargesOf } from "@/lib/engine/billing/charges";
import type { GroupKey } from "@/lib/engine/billing/grouping";
import type { PriceBook } from "@/lib/engine/billing/price-book";
import { type Spend, spendOf, sumSpend } from "@/lib/engine/billing/spend";
import { dayIn, monthOf } from "@/lib/engine/calendar";
import { groupBy } from "@/lib/engine/lists";
import { projectsOf, type Site, siteOf } from "@/lib/engine/trace/projects";
import type { Trace } from "@/lib/engine/trace/types";

export interface GroupOptions {
  /** Adds `groups`: a row for each combination of these that has calls. */
  by?: readonly GroupKey[];
  /** In which a call's day is reckoned. Without it, this machine's. */
  timeZone?: string;
}

type Part = Spend & Record<"day" | "agent" | "model", string | null> & { site: number };

/** Takes traces one at a time. Their projects are known only at the end, since one log can tell of another's folder. */
export class SpendGroups {
  private readonly sites: Site[] = [];
  private readonly parts: Part[] = [];

  constructor(
    private readonly prices: PriceBook,
    private readonly by: readonly GroupKey[],
    private readonly timeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone,
  ) {}

  add(trace: Trace): void {
    const site = this.sites.push(siteOf(trace)) - 1;
    const dayOf = ({ at }: Charge) => (at === null ? null : dayIn(at, this.timeZone));
    for (const [day, ofDay] of groupBy(chargesOf(trace), dayOf)) {
      for (const [model, charges] of groupBy(ofDay, (charge) => charge.model))
        this.parts.push({ ...spendOf(charges, this.prices), day, model, agent: trace.format, site });
    }
  }

  document() {
    const { by, timeZone, parts } = this;
    const projects = projectsOf(this.sites);
    const keyOf = (part: Part, key: GroupKey) => {
      if (key === "project") return projects[part.site]?.name ?? null;
      return key === "month" ? part.day && monthOf(part.day) : part[key];
    };
    return { by, timeZone, rows: groupSpend(parts, by, keyOf, sumSpend) };
  }
}
