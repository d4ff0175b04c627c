"use server";

import { isAPIError } from "better-auth/api";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { HOME } from "@/components/shell/lists";
import { clearAttempts, countAttempt } from "@/lib/server/services/accounts/attempts";
import { createOwner } from "@/lib/server/services/accounts/create-owner";
import { acceptAsNewAccount, acceptAsSignedIn } from "@/lib/server/services/invitations/accept";
import { authApi } from "@/lib/server/web/auth";
import { currentRuntime } from "@/lib/server/web/current-runtime";
import { userMessage } from "@/lib/server/web/respond";
import { currentAccount } from "@/lib/server/web/session";

async function openSession(form: FormData) {
  const { db } = currentRuntime();
  const body = { email: String(form.get("email")).trim(), password: String(form.get("password")) };
  await countAttempt(db, body.email);
  await authApi().signInEmail({ body, headers: await headers() });
  await clearAttempts(db, body.email);
}

/** Goes to the destination, or resolves to why it could not. */
async function proceed(destination: string, attempt: () => Promise<void>): Promise<string> {
  try {
    await attempt();
  } catch (error) {
    return isAPIError(error) && error.statusCode < 500 ? "The email or the password is wrong." : userMessage(error);
  }
  redirect(destination);
}

export async function setUp(_previous: string | null, form: FormData) {
  return proceed(HOME, async () => {
    await createOwner(currentRuntime(), Object.fromEntries(form));
    await openSession(form);
  });
}

export async function signIn(_previous: string | null, form: FormData) {
  const invitation = form.get("invitation");
  return proceed(invitation ? `/invite/${encodeURIComponent(String(invitation))}` : HOME, () => openSession(form));
}

export async function joinAsNewAccount(_previous: string | null, form: FormData) {
  return proceed(HOME, async () => {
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
