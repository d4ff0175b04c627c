"use server";

import { isAPIError } from "better-auth/api";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { HOME } from "@/components/shell/lists";
import { publicOrigin } from "@/components/shell/origin";
import { clearAttempts, countAttempt } from "@/lib/server/services/accounts/attempts";
import { createOwner } from "@/lib/server/services/accounts/create-owner";
import { checkPassword } from "@/lib/server/services/accounts/credentials";
import { ServiceError } from "@/lib/server/services/error";
import { acceptAsNewAccount, acceptAsSignedIn } from "@/lib/server/services/invitations/accept";
import { authApi } from "@/lib/server/web/auth";
import { currentRuntime } from "@/lib/server/web/current-runtime";
import { userMessage } from "@/lib/server/web/respond";
import { currentAccount } from "@/lib/server/web/session";
import { leaveForProvider, requireProvider } from "@/lib/server/web/single-sign-on";

const WRONG = "The email or the password is wrong.";

const invitationOf = (form: FormData) => String(form.get("invitation") ?? "") || undefined;

function requirePasswords() {
  const { oidc } = currentRuntime().settings;
  if (oidc?.required) throw new ServiceError("forbidden", `This server takes no passwords. Use ${oidc.name}.`);
}

async function openSession(form: FormData) {
  requirePasswords();
  const { db } = currentRuntime();
  const body = { email: String(form.get("email")).trim(), password: String(form.get("password")) };
  await countAttempt(db, body.email);
  await authApi().signInEmail({ body, headers: await headers() });
  await clearAttempts(db, body.email);
}

/** Goes to the address that the attempt gives, or else to the destination, or resolves to why it could not. */
async function proceed(destination: string, attempt: () => Promise<unknown>): Promise<string> {
  let given: unknown;
  try {
    given = await attempt();
  } catch (error) {
    return isAPIError(error) && error.statusCode < 500 ? WRONG : userMessage(error);
  }
  redirect(typeof given === "string" ? given : destination);
}

export async function setUp(_previous: string | null, form: FormData) {
  return proceed(HOME, async () => {
    const { userId } = await createOwner(currentRuntime(), Object.fromEntries(form));
    if (currentRuntime().settings.oidc?.required) return leaveForProvider(await publicOrigin(), { connects: userId });
    await openSession(form);
  });
}

export async function signIn(_previous: string | null, form: FormData) {
  const invitation = invitationOf(form);
  return proceed(invitation ? `/invite/${encodeURIComponent(invitation)}` : HOME, () => openSession(form));
}

export async function signInWithProvider(_previous: string | null, form: FormData) {
  return proceed(HOME, async () => leaveForProvider(await publicOrigin(), { invitation: invitationOf(form) }));
}

export async function connectAccount(_previous: string | null, form: FormData) {
  return proceed(HOME, async () => {
    requireProvider();
    const connects = await checkPassword(currentRuntime().db, String(form.get("email")), String(form.get("password")));
    if (!connects) throw new ServiceError("unauthorized", WRONG);
    return leaveForProvider(await publicOrigin(), { connects, invitation: invitationOf(form) });
  });
}

export async function joinAsNewAccount(_previous: string | null, form: FormData) {
  return proceed(HOME, async () => {
    requirePasswords();
    await acceptAsNewAccount(currentRuntime().db, String(form.get("invitation")), Object.fromEntries(form));
    await openSession(form);
  });
}

export async function joinAsSignedIn(_previous: string | null, form: FormData) {
  const { session } = (await currentAccount()) ?? redirect("/sign-in");
  return proceed(HOME, () => acceptAsSignedIn(currentRuntime().db, String(form.get("invitation")), session));
}

export async function signOut(): Promise<void> {
  await authApi().signOut({ headers: await headers() });
  redirect("/sign-in");
}
