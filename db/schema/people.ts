import { type AnyPgColumn, date, doublePrecision, index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { partOf, safeText } from "../columns";
import { entity, workspaceId } from "./auth";

export const teams = pgTable("teams", { ...entity(), name: safeText().notNull() }, (table) => [
  index().on(table.workspaceId),
]);

/** Whoever spend belongs to. They need no account. */
export const people = pgTable(
  "people",
  {
    ...entity(),
    name: safeText().notNull(),
    teamId: uuid().references(() => teams.id, { onDelete: "set null" }),
    /** A merged person stays, so that a filter which names them finds the one they became. */
    mergedInto: uuid().references((): AnyPgColumn => people.id, { onDelete: "cascade" }),
  },
  (table) => [index().on(table.workspaceId)],
);

/** What a person is known by: a user's id, an API key's id, a name given with an upload, or a git e-mail address. */
export const identities = pgTable(
  "identities",
  {
    workspaceId: workspaceId(),
    kind: text({ enum: ["member", "key", "name", "email"] }).notNull(),
    value: safeText().notNull(),
    personId: partOf(people),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.kind, table.value] }), index().on(table.personId)],
);

/** A person's use of one agent that a subscription pays for. */
export const seats = pgTable(
  "seats",
  {
    ...entity(),
    personId: partOf(people),
    /** A format's id. */
    agent: text().notNull(),
    monthlyUsd: doublePrecision().notNull(),
    /** Its first and last day, in the workspace's time zone. */
    from: date().notNull(),
    until: date(),
  },
  (table) => [index().on(table.workspaceId)],
);
