"use server";

import { isAPIError } from "better-auth/api";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { HOME } from "@/components/shell/lists";
import { publicOrigin } from "@/components/shell/origin";
import { errandOf, inWorkspace, signInFor } from "@/lib/server/address";
import { clearAttempts, countAttempt } from "@/lib/server/services/accounts/attempts";
import { createOwner } from "@/lib/server/services/accounts/create-owner";
import { checkPassword } from "@/lib/server/services/accounts/credentials";
import { ServiceError } from "@/lib/server/services/error";
import { acceptAsNewAccount, acceptAsSignedIn } from "@/lib/server/services/invitations/accept";
import { authApi } from "@/lib/server/web/auth";
import { currentRuntime } from "@/lib/server/web/current-runtime";
import { rememberBrowser, sourceOfAttempt } from "@/lib/server/web/known-browser";
import { userMessage } from "@/lib/server/web/respond";
import { addressFor, currentAccount } from "@/lib/server/web/session";
import { leaveForProvider, requireProvider } from "@/lib/server/web/single-sign-on";

const WRONG = "The email or the password is wrong.";

const errandIn = (form: FormData) => errandOf(Object.fromEntries(form));

function requirePasswords() {
  const { oidc } = currentRuntime().settings;
  if (oidc?.required) throw new ServiceError("forbidden", `This server takes no passwords. Use ${oidc.name}.`);
}

/** Resolves to the id of the account. */
async function openSession(form: FormData): Promise<string> {
  requirePasswords();
  const { db } = currentRuntime();
  const body = { email: String(form.get("email")).trim(), password: String(form.get("password")) };
  const source = await sourceOfAttempt(body.email);
  await countAttempt(db, body.email, source);
  const { user } = await authApi().signInEmail({ body, headers: await headers() });
  await clearAttempts(db, body.email, source);
  await rememberBrowser(body.email);
  return user.id;
}

/** Goes to the address that the attempt gives, or resolves to why it could not. */
async function proceed(attempt: () => Promise<string>): Promise<string> {
  let address: string;
  try {
    address = await attempt();
  } catch (error) {
    return isAPIError(error) && error.statusCode < 500 ? WRONG : userMessage(error);
  }
  redirect(address);
}

export async function setUp(_previous: string | null, form: FormData) {
  return proceed(async () => {
    const { userId, workspaceId } = await createOwner(currentRuntime(), Object.fromEntries(form));
    if (currentRuntime().settings.oidc?.required) return leaveForProvider(await publicOrigin(), { connects: userId });
    await openSession(form);
    return inWorkspace(workspaceId, HOME);
  });
}

export async function signIn(_previous: string | null, form: FormData) {
  const { invitation, next = HOME } = errandIn(form);
  return proceed(async () => {
    const userId = await openSession(form);
    if (invitation) return `/invite/${encodeURIComponent(invitation)}`;
    return (await addressFor(userId, next)) ?? signInFor(next);
  });
}

export async function signInWithProvider(_previous: string | null, form: FormData) {
  return proceed(async () => leaveForProvider(await publicOrigin(), errandIn(form)));
}

export async function connectAccount(_previous: string | null, form: FormData) {
  return proceed(async () => {
    requireProvider();
    const [email, password] = [String(form.get("email")), String(form.get("password"))];
    const connects = await checkPassword(currentRuntime().db, email, password, await sourceOfAttempt(email));
    if (!connects) throw new ServiceError("unauthorized", WRONG);
    return leaveForProvider(await publicOrigin(), { connects, ...errandIn(form) });
  });
}

export async function joinAsNewAccount(_previous: string | null, form: FormData) {
  return proceed(async () => {
    requirePasswords();
    const { workspaceId } = await acceptAsNewAccount(
      currentRuntime().db,
      String(form.get("invitation")),
      Object.fromEntries(form),
    );
    await openSession(form);
    return inWorkspace(workspaceId, HOME);
  });
}

export async function joinAsSignedIn(_previous: string | null, form: FormData) {
  const { session } = (await currentAccount()) ?? redirect("/sign-in");
  return proceed(async () => {
    const { workspaceId } = await acceptAsSignedIn(currentRuntime().db, String(form.get("invitation")), session);
    return inWorkspace(workspaceId, HOME);
  });
}

export async function signOut(form: FormData): Promise<void> {
  await authApi().signOut({ headers: await headers() });
  redirect(signInFor(form.get("next")));
}
