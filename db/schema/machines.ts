import { boolean, index, integer, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { instant, safeText } from "../columns";
import { entity, workspaceId } from "./auth";
import { people } from "./people";

/** A computer that `sync` runs on. */
export const machines = pgTable(
  "machines",
  {
    ...entity(),
    /** The id that it gives itself. Its name can change, and another can have the same. */
    ownId: text().notNull(),
    name: safeText().notNull(),
    personId: uuid().references(() => people.id, { onDelete: "set null" }),
    figuresOnly: boolean().notNull().default(false),
    /** That of the importers and masks in its copy of `sync`. */
    revision: integer().notNull().default(0),
    lastSyncAt: instant().notNull().defaultNow(),
  },
  (table) => [unique("machines_own_id").on(table.workspaceId, table.ownId)],
);

/** What a machine has sent, as hashes. A row outlives its trace and its machine, so that a deleted trace stays so. */
export const syncedLogs = pgTable(
  "synced_logs",
  {
    workspaceId: workspaceId(),
    key: text().notNull(),
    machineId: uuid().references(() => machines.id, { onDelete: "set null" }),
    digest: text().notNull(),
    /** What the machine calls its conversation, and what `trace_logs` does. Null for a file of several. */
    session: text(),
    family: text(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.key] }), index().on(table.machineId)],
);
