import { randomUUID } from "node:crypto";
import { hashPassword, verifyPassword } from "better-auth/crypto";
import { and, eq, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { accounts, sessions, users } from "@/db/schema/auth";
import type { Db } from "@/db/types";
import { ServiceError } from "../error";
import { clearAttempts, countAttempt, type Source } from "./attempts";

export const newPassword = z.string().min(8, "The password needs at least 8 characters.").max(128);

export const accountForm = z.object({
  name: z.string().trim().min(1, "Enter your name.").max(100),
  email: z.string().trim().toLowerCase().pipe(z.email("Enter a valid email address.").max(254)),
  password: newPassword,
});

const PASSWORD = "credential";

const passwordOf = (userId: string | typeof users.id) =>
  and(eq(accounts.userId, userId), eq(accounts.providerId, PASSWORD));

const addPassword = (tx: Db, userId: string, hash: string) =>
  tx.insert(accounts).values({ id: randomUUID(), userId, accountId: userId, providerId: PASSWORD, password: hash });

/** For a query of users. An account without one signs in through the provider. */
export const hasPassword = sql<boolean>`exists (select from ${accounts} where ${passwordOf(users.id)})`;

/** The id of the account that has this email and password, if there is one. Each try counts against the limit. */
export async function checkPassword(db: Db, email: string, password: string, source: Source): Promise<string | null> {
  await countAttempt(db, email, source);
  const [account] = await db
    .select({ id: users.id, hash: accounts.password })
    .from(users)
    .innerJoin(accounts, passwordOf(users.id))
    .where(eq(users.email, email.trim().toLowerCase()));
  // Hashing takes as long as checking, so the time does not tell whether the account exists.
  if (!account?.hash) return hashPassword(password).then(() => null);
  if (!(await verifyPassword({ hash: account.hash, password }))) return null;
  await clearAttempts(db, email, source);
  return account.id;
}

/** better-auth's own sign-up cannot join a transaction, so its rows are written here. */
export async function insertAccount(tx: Db, { name, email, password }: z.output<typeof accountForm>): Promise<string> {
  const userId = randomUUID();
  const added = await tx.insert(users).values({ id: userId, name, email }).onConflictDoNothing().returning();
  if (added.length === 0) throw new ServiceError("invalid", "This email already has an account. Sign in with it.");
  await addPassword(tx, userId, await hashPassword(password));
  return userId;
}

/** Also signs the user out everywhere but in the session to keep. */
export async function replacePassword(db: Db, userId: string, password: string, keptSessionId = ""): Promise<void> {
  const hash = await hashPassword(password);
  await db.transaction(async (tx) => {
    await tx.delete(accounts).where(passwordOf(userId));
    await addPassword(tx, userId, hash);
    await tx.delete(sessions).where(and(eq(sessions.userId, userId), ne(sessions.id, keptSessionId)));
  });
}
