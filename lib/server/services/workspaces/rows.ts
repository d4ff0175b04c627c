import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { members, sessions, workspaces } from "@/db/schema/auth";
import type { Db } from "@/db/types";
import { personOfMember } from "../people/identify";

export const workspaceName = z.string().trim().min(1, "Name the workspace.").max(100);

export async function insertWorkspace(tx: Db, name: string, ownerId: string): Promise<string> {
  const id = randomUUID();
  await tx.insert(workspaces).values({ id, name });
  await tx.insert(members).values({ id: randomUUID(), workspaceId: id, userId: ownerId, role: "owner" });
  await personOfMember({ db: tx, workspaceId: id }, ownerId);
  return id;
}

export async function enterWorkspace(db: Db, session: { id: string; userId: string }, workspaceId: string) {
  await db
    .update(sessions)
    .set({ activeWorkspaceId: workspaceId })
    .where(and(eq(sessions.id, session.id), eq(sessions.userId, session.userId)));
}
