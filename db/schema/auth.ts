import { boolean, index, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import type { Role } from "@/db/roles";
import { createdAt, instant, partOfAccount, revision, safeText } from "../columns";

// better-auth fixes the property names of users, sessions, accounts and verifications.

const authRow = () => ({ id: text().primaryKey(), createdAt: createdAt(), updatedAt: createdAt() });

export const users = pgTable("users", {
  ...authRow(),
  name: safeText().notNull(),
  email: text().notNull().unique(),
  emailVerified: boolean().notNull().default(false),
  image: text(),
});

export const workspaces = pgTable("workspaces", {
  id: text().primaryKey(),
  name: safeText().notNull(),
  /** In which a call's day is reckoned. */
  timeZone: text().notNull().default("UTC"),
  /** All its rows are at least as new. */
  revision: revision(),
  /** Why bringing them up to date stopped, if it did. */
  upgradeError: safeText(),
  createdAt: createdAt(),
});

/** The column that ties a row to its workspace. */
export const workspaceId = () => partOfAccount(workspaces, "workspace_id");

/** The columns of a thing that a workspace owns. */
export const entity = () => ({
  id: uuid().primaryKey().defaultRandom(),
  workspaceId: workspaceId(),
  createdAt: createdAt(),
});

/** The column for who made a row. The row outlives its maker's account. */
export const authorId = () => text().references(() => users.id, { onDelete: "set null" });

const userId = () => partOfAccount(users);

export const sessions = pgTable(
  "sessions",
  {
    ...authRow(),
    userId: userId(),
    token: text().notNull().unique(),
    activeWorkspaceId: text(),
    /** Set for a sign-in through the provider. Unlike `expiresAt`, use does not put it off. */
    endsAt: instant(),
    ipAddress: text(),
    userAgent: text(),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.userId)],
);

export const accounts = pgTable(
  "accounts",
  {
    ...authRow(),
    userId: userId(),
    accountId: text().notNull(),
    providerId: text().notNull(),
    password: text(),
    accessToken: text(),
    refreshToken: text(),
    idToken: text(),
    accessTokenExpiresAt: instant(),
    refreshTokenExpiresAt: instant(),
    scope: text(),
  },
  (table) => [index().on(table.userId)],
);

export const verifications = pgTable("verifications", {
  ...authRow(),
  identifier: text().notNull(),
  value: text().notNull(),
  expiresAt: instant().notNull(),
});

export const members = pgTable(
  "members",
  {
    id: text().primaryKey(),
    workspaceId: workspaceId(),
    userId: userId(),
    role: text().$type<Role>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [unique("members_user_workspace").on(table.userId, table.workspaceId)],
);
