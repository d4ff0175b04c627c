import { contextOf } from "./current-runtime";
import "server-only";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { listMemberships } from "@/lib/server/services/workspaces/memberships";
import { authApi } from "./auth";
import { currentRuntime } from "./current-runtime";

/** The account that is signed in, which may belong to no workspace. */
export const currentAccount = cache(async () => {
  // Reading the headers first marks the page as dynamic, before a build can ask for the runtime.
  const requestHeaders = await headers();
  const signedIn = await authApi().getSession({ headers: requestHeaders });
  if (!signedIn) return null;
  const { db, settings } = currentRuntime();
  const { endsAt } = signedIn.session;
  // A session without an end was opened by a password.
  if (endsAt ? endsAt <= new Date() : settings.oidc?.required) return null;
  return { ...signedIn, workspaces: await listMemberships(db, signedIn.user.id) };
});

/** Who is asking, looked up once per request. Null if they are signed out or belong to no workspace. */
export const currentSession = cache(async () => {
  const account = await currentAccount();
  if (!account) return null;
  const { user, session, workspaces } = account;
  const workspace = workspaces.find(({ id }) => id === session.activeWorkspaceId) ?? workspaces[0];
  if (!workspace) return null;
  const context = contextOf({ workspaceId: workspace.id, actor: { userId: user.id, role: workspace.role } });
  return { context, sessionId: session.id, workspace, workspaces, user: { name: user.name, email: user.email } };
});

export async function requireSession() {
  return (await currentSession()) ?? redirect("/sign-in");
}
