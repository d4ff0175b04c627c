import { randomUUID } from "node:crypto";
import { and, arrayContains, eq } from "drizzle-orm";
import { takeTurn } from "@/db/advisory-lock";
import { accounts, members, sessions, users } from "@/db/schema/auth";
import { joinRules } from "@/db/schema/team";
import type { Db } from "@/db/types";
import type { Errand } from "@/lib/server/address";
import type { Identity } from "@/lib/server/auth/oidc";
import { accountForm } from "../accounts/credentials";
import { takeInvitation } from "../invitations/accept";
import { own } from "../own";
import type { Problem } from "./problems";

/** What the browser held when it left for the provider. */
export interface Intent extends Errand {
  /** The account whose password was just given. */
  connects?: string;
}

type Admission = { userId: string } | { problem: Problem };

const addIdentity = (tx: Db, userId: string, { issuer, subject }: Identity) =>
  tx.insert(accounts).values({ id: randomUUID(), userId, providerId: issuer, accountId: subject });

/** The password and its sessions go, so that closing the account at the provider closes it here. */
async function connect(tx: Db, userId: string, identity: Identity): Promise<Admission> {
  await tx.delete(accounts).where(eq(accounts.userId, userId));
  await tx.delete(sessions).where(eq(sessions.userId, userId));
  await addIdentity(tx, userId, identity);
  return { userId };
}

/** Join rules apply here alone, so a member who was removed does not come back by signing in. */
async function welcome(tx: Db, identity: Identity, invitation?: string): Promise<Admission> {
  const { data: email } = accountForm.shape.email.safeParse(identity.email);
  if (!email) return { problem: "no-email" };
  const { emailVerified } = identity;
  // Nobody checks the address of a password account, so a match proves nothing about who holds it.
  const isTaken = (await tx.$count(users, eq(users.email, email))) > 0;
  if (isTaken && (emailVerified || invitation)) return { problem: "email-taken" };

  const invited = invitation ? await takeInvitation(tx, invitation) : undefined;
  const domain = email.slice(email.lastIndexOf("@") + 1);
  const open = emailVerified
    ? await tx
        .select()
        .from(joinRules)
        .where(arrayContains(joinRules.domains, [domain]))
    : [];
  // The invitation comes first, so that its role wins.
  const places = invited ? [invited, ...open] : open;
  if (places.length === 0) return { problem: emailVerified ? "uninvited" : "unverified" };

  const userId = randomUUID();
  await tx.insert(users).values({ id: userId, name: (identity.name ?? email).slice(0, 100), email, emailVerified });
  await addIdentity(tx, userId, identity);
  for (const { workspaceId, role } of places)
    await own({ db: tx, workspaceId }, members).addNew([{ id: randomUUID(), userId, role }]);
  return { userId };
}

/** Finds or makes the account of someone whom the provider has signed in. It has no context, as they have no session. */
export function admit(db: Db, identity: Identity, { invitation, connects }: Intent = {}): Promise<Admission> {
  return db.transaction(async (tx) => {
    await takeTurn(tx, "single sign-on");
    const [known] = await tx
      .select({ userId: accounts.userId })
      .from(accounts)
      .where(and(eq(accounts.providerId, identity.issuer), eq(accounts.accountId, identity.subject)));
    if (!connects) return known ?? welcome(tx, identity, invitation);
    return known && known.userId !== connects ? { problem: "identity-taken" } : connect(tx, connects, identity);
  });
}
