import "server-only";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { authApi } from "@/lib/auth/auth";
import { findMembership } from "@/lib/services/accounts/find-membership";
import type { Context } from "@/lib/services/service";
import { currentRuntime } from "./current-runtime";

/** Who is asking, looked up once per request. Null if they are signed out or belong to no workspace. */
export const currentSession = cache(async () => {
  // Reading the headers first marks the page as dynamic, before a build can ask for the runtime.
  const requestHeaders = await headers();
  const signedIn = await authApi().getSession({ headers: requestHeaders });
  if (!signedIn) return null;
  const { db, queue, threads, outbound, secret } = currentRuntime();
  const { user, session } = signedIn;
  const membership = await findMembership(db, user.id, session.activeWorkspaceId ?? null);
  if (!membership) return null;
  const { workspaceId, workspaceName, role } = membership;
  const context: Context = { db, queue, threads, outbound, secret, workspaceId, actor: { userId: user.id, role } };
  return { context, workspaceName, user: { name: user.name, email: user.email } };
});

export async function requireSession() {
  return (await currentSession()) ?? redirect("/sign-in");
}
