import { and, eq, lt, type SQLWrapper, sql } from "drizzle-orm";
import { modelPrices, priceSettings } from "@/db/schema/prices";
import { traces } from "@/db/schema/traces";
import type { Db } from "@/db/types";
import { listPricing, type Pricing } from "@/lib/billing/price-book";

/** Read the revision before the pricing. A change in between then marks a total as older than it is, never newer. */
export async function loadPriceSettings(db: Db, workspaceId: string) {
  const [row] = await db.select().from(priceSettings).where(eq(priceSettings.workspaceId, workspaceId));
  return row ?? { discount: 0, revision: 0, error: null };
}

/** A workspace's pricing as one column, for a statement that reads other things too. */
export function pricingOf(workspaceId: SQLWrapper) {
  const own = sql<string>`json_build_object(
    'discount', coalesce((select discount from ${priceSettings} where workspace_id = ${workspaceId}), 0),
    'overrides', coalesce((select json_object_agg(model, rates) from ${modelPrices} where workspace_id = ${workspaceId}), '{}')
  )::text`;
  return own.mapWith((json): Pricing => ({ ...listPricing(), ...JSON.parse(json) }));
}

export async function workspacePricing(db: Db, workspaceId: string): Promise<Pricing> {
  const [row] = await db.select({ pricing: pricingOf(sql`${workspaceId}`) }).from(sql`(select) as one`);
  return row?.pricing ?? listPricing();
}

export function isPricedBefore(workspaceId: string, revision: number) {
  return and(eq(traces.workspaceId, workspaceId), lt(traces.priceRevision, revision));
}
