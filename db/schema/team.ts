import { boolean, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Role } from "@/db/roles";
import { createdAt, instant, partOfAccount, safeText } from "../columns";
import { entity, members, workspaceId } from "./auth";

/** Ties a row to a membership, so that removing the member deletes it. */
const memberId = () => partOfAccount(members);

export const apiKeys = pgTable(
  "api_keys",
  {
    id: uuid().primaryKey().defaultRandom(),
    memberId: memberId(),
    name: safeText().notNull(),
    tokenHash: text().notNull().unique("api_keys_token"),
    lastCharacters: text().notNull(),
    uploadOnly: boolean().notNull().default(false),
    lastUsedAt: instant(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.memberId)],
);

/** Accepting or revoking an invitation deletes it. */
export const invitations = pgTable("invitations", {
  ...entity(),
  inviterId: memberId(),
  label: safeText().notNull(),
  role: text().$type<Role>().notNull(),
  tokenHash: text().notNull().unique("invitations_token"),
  expiresAt: instant().notNull(),
});

/** Who joins a workspace at their first single sign-on, without an invitation. */
export const joinRules = pgTable("join_rules", {
  workspaceId: workspaceId().primaryKey(),
  domains: text().array().notNull(),
  role: text().$type<Exclude<Role, "owner">>().notNull(),
});

export const passwordAttempts = pgTable(
  "password_attempts",
  {
    emailHash: text().notNull(),
    /** An address, a session, or the browsers that have signed in before. */
    source: text().notNull(),
    count: integer().notNull(),
    startedAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.emailHash, table.source] })],
);
