import { doublePrecision, integer, pgTable, primaryKey } from "drizzle-orm/pg-core";
import type { Rates } from "@/lib/billing/rates";
import { safeJson, safeText } from "../columns";
import { workspaceId } from "./auth";

/** A workspace has no row here until its first change of a price. */
export const priceSettings = pgTable("price_settings", {
  workspaceId: workspaceId().primaryKey(),
  /** The share taken off list prices. */
  discount: doublePrecision().notNull().default(0),
  /** Counts the changes, those of `model_prices` included. A trace with a lower one is yet to be repriced. */
  revision: integer().notNull(),
  /** Why repricing stopped, if it did. */
  error: safeText(),
});

/** A workspace's own price for a model, by its exact name. */
export const modelPrices = pgTable(
  "model_prices",
  { workspaceId: workspaceId(), model: safeText().notNull(), rates: safeJson<Rates>().notNull() },
  (table) => [primaryKey({ columns: [table.workspaceId, table.model] })],
);
