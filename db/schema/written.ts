import { index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { createdAt } from "../columns";
import { workspaceId } from "./auth";
import { traces } from "./traces";

/** What a model wrote from a trace's text, by a hash of the request. A row never changes, and goes with its trace. */
export const writtenTexts = pgTable(
  "written_texts",
  {
    workspaceId: workspaceId(),
    traceId: uuid()
      .notNull()
      .references(() => traces.id, { onDelete: "cascade" }),
    key: text().notNull(),
    /** As text, since jsonb would refuse some of what a model writes. */
    json: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.traceId, table.key] }), index().on(table.workspaceId, table.key)],
);
