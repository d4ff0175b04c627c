import { type AnyPgColumn, boolean, index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { partOf, safeText } from "../columns";
import { entity, workspaceId } from "./auth";

/** A repository, wherever it is checked out. */
export const projects = pgTable(
  "projects",
  {
    ...entity(),
    name: safeText().notNull(),
    /** A user chose or kept its name. Until then the name follows the logs. */
    isNamed: boolean().notNull().default(false),
    /** A merged project stays, so that a filter which names it finds the one it became. */
    mergedInto: uuid().references((): AnyPgColumn => projects.id, { onDelete: "cascade" }),
  },
  (table) => [index().on(table.workspaceId)],
);

/** The groups that `projectsOf` has found. A project has several after a merge. */
export const projectKeys = pgTable(
  "project_keys",
  {
    workspaceId: workspaceId(),
    /** A fingerprint of the group's key, which can be too long for an index. */
    key: text().notNull(),
    projectId: partOf(projects),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.key] })],
);
