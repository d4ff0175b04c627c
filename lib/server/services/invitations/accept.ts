import { randomUUID } from "node:crypto";
import { and, eq, gt } from "drizzle-orm";
import { members, users, workspaces } from "@/db/schema/auth";
import { invitations } from "@/db/schema/team";
import type { Db } from "@/db/types";
import { hashToken } from "@/lib/server/auth/token";
import { accountForm, insertAccount } from "../accounts/credentials";
import { ServiceError } from "../error";
import { own } from "../own";
import { personOfMember } from "../people/identify";
import { parseInput } from "../service";
import { enterWorkspace } from "../workspaces/rows";

// These take no context: the token is all the authority that their caller has.

const isOpen = (token: string) =>
  and(eq(invitations.tokenHash, hashToken(token)), gt(invitations.expiresAt, new Date()));

export async function findInvitation(db: Db, token: string) {
  const [invitation] = await db
    .select({ workspaceId: workspaces.id, workspace: workspaces.name, inviter: users.name, role: invitations.role })
    .from(invitations)
    .innerJoin(workspaces, eq(workspaces.id, invitations.workspaceId))
    .innerJoin(members, eq(members.id, invitations.inviterId))
    .innerJoin(users, eq(users.id, members.userId))
    .where(isOpen(token));
  return invitation;
}

export async function acceptAsNewAccount(db: Db, token: string, form: unknown) {
  const account = parseInput(accountForm, form);
  return accept(db, token, (tx) => insertAccount(tx, account));
}

export async function acceptAsSignedIn(db: Db, token: string, session: { id: string; userId: string }) {
  const { workspaceId } = await accept(db, token, async () => session.userId);
  await enterWorkspace(db, session, workspaceId);
  return { workspaceId };
}

/** Uses the invitation up, if it is open. */
export async function takeInvitation(tx: Db, token: string) {
  const [invitation] = await tx.delete(invitations).where(isOpen(token)).returning();
  return invitation;
}

/** A refusal rolls back, which leaves the link good for another try. */
function accept(db: Db, token: string, identify: (tx: Db) => Promise<string>) {
  return db.transaction(async (tx) => {
    const invitation = await takeInvitation(tx, token);
    if (!invitation)
      throw new ServiceError("not-found", "This invitation does not exist any more. Ask for a new link.");
    const { workspaceId, role } = invitation;
    const userId = await identify(tx);
    const added = await own({ db: tx, workspaceId }, members).addNew([{ id: randomUUID(), userId, role }]);
    if (added === 0) throw new ServiceError("invalid", "You already belong to this workspace.");
    await personOfMember({ db: tx, workspaceId }, userId);
    return { workspaceId, userId };
  });
}
