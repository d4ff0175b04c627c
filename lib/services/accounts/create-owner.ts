import { randomUUID } from "node:crypto";
import { constantTimeEqual, hashPassword } from "better-auth/crypto";
import { z } from "zod";
import { takeTurn } from "@/db/advisory-lock";
import { accounts, members, users, workspaces } from "@/db/schema/auth";
import type { Runtime } from "@/lib/runtime";
import { ServiceError } from "../error";
import { parseInput } from "../service";
import { needsOwner } from "./needs-owner";

const ownerForm = z.object({
  name: z.string().trim().min(1, "Enter your name.").max(100),
  email: z.string().trim().toLowerCase().pipe(z.email("Enter a valid email address.").max(254)),
  password: z.string().min(8, "The password needs at least 8 characters.").max(128),
  workspace: z.string().trim().min(1, "Name the workspace.").max(100),
  token: z.string().trim().default(""),
});

/** Creates the first account and its workspace, once. It has no context, because nobody can be signed in yet. */
export async function createOwner({ db, setupToken }: Pick<Runtime, "db" | "setupToken">, input: unknown) {
  const { name, email, password, workspace, token } = parseInput(ownerForm, input);
  if (setupToken !== null && !constantTimeEqual(token, setupToken)) {
    throw new ServiceError("forbidden", "That is not the setup token that the server printed when it started.");
  }
  const userId = randomUUID();
  const workspaceId = randomUUID();
  const hash = await hashPassword(password);
  // better-auth's own sign-up cannot share a transaction with the check, so the rows are written here.
  await db.transaction(async (tx) => {
    await takeTurn(tx, "create owner");
    if (!(await needsOwner(tx))) throw new ServiceError("forbidden", "This server already has an owner. Sign in.");
    await tx.insert(users).values({ id: userId, name, email });
    await tx
      .insert(accounts)
      .values({ id: randomUUID(), userId, accountId: userId, providerId: "credential", password: hash });
    await tx.insert(workspaces).values({ id: workspaceId, name: workspace, slug: workspaceId });
    await tx.insert(members).values({ id: randomUUID(), organizationId: workspaceId, userId, role: "owner" });
  });
  return { userId, workspaceId };
}
