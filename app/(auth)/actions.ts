"use server";

import { isAPIError } from "better-auth/api";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { authApi } from "@/lib/auth/auth";
import { createOwner } from "@/lib/services/accounts/create-owner";
import { currentRuntime } from "@/lib/web/current-runtime";
import { userMessage } from "@/lib/web/respond";

export async function setUp(previous: string | null, form: FormData): Promise<string> {
  try {
    await createOwner(currentRuntime(), Object.fromEntries(form));
  } catch (error) {
    return userMessage(error);
  }
  return signIn(previous, form);
}

export async function signIn(_previous: string | null, form: FormData): Promise<string> {
  const body = { email: String(form.get("email")).trim(), password: String(form.get("password")) };
  try {
    await authApi().signInEmail({ body, headers: await headers() });
  } catch (error) {
    return isAPIError(error) && error.statusCode < 500 ? "The email or the password is wrong." : userMessage(error);
  }
  redirect("/traces");
}

export async function signOut(): Promise<void> {
  await authApi().signOut({ headers: await headers() });
  redirect("/sign-in");
}
