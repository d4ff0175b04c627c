import { and, eq, lt } from "drizzle-orm";
import { modelPrices, priceSettings } from "@/db/schema/prices";
import { traces } from "@/db/schema/traces";
import type { Db } from "@/db/types";
import { listPricing, type Pricing } from "@/lib/billing/price-book";

/** Read the revision before the pricing. A change in between then marks a total as older than it is, never newer. */
export async function loadPriceSettings(db: Db, workspaceId: string) {
  const [row] = await db.select().from(priceSettings).where(eq(priceSettings.workspaceId, workspaceId));
  return row ?? { discount: 0, revision: 0, error: null };
}

export async function workspacePricing(db: Db, workspaceId: string): Promise<Pricing> {
  const { discount } = await loadPriceSettings(db, workspaceId);
  const own = await db.select().from(modelPrices).where(eq(modelPrices.workspaceId, workspaceId));
  return { ...listPricing(), discount, overrides: Object.fromEntries(own.map(({ model, rates }) => [model, rates])) };
}

export function isPricedBefore(workspaceId: string, revision: number) {
  return and(eq(traces.workspaceId, workspaceId), lt(traces.priceRevision, revision));
}
