import "server-only";
import { createHmac } from "node:crypto";
import { constantTimeEqual } from "better-auth/crypto";
import { cookies, headers } from "next/headers";
import type { Source } from "@/lib/server/services/accounts/attempts";
import { currentRuntime } from "./current-runtime";

const COOKIE = "turnweigh.browser";
const YEAR_SECONDS = 365 * 24 * 60 * 60;

const markOf = (email: string) =>
  createHmac("sha256", currentRuntime().secret).update(`browser ${email.trim().toLowerCase()}`).digest("base64url");

/** Colleagues often share an address, so a browser that once gave the right password is counted apart from it. */
export async function sourceOfAttempt(email: string): Promise<Source> {
  const mark = (await cookies()).get(COOKIE)?.value ?? "";
  if (constantTimeEqual(mark, markOf(email))) return "known-browser";
  return { address: (await headers()).get("x-forwarded-for") ?? "" };
}

/** The mark outlasts signing out, and opens nothing. */
export async function rememberBrowser(email: string): Promise<void> {
  const secure = currentRuntime().settings.publicUrl?.protocol === "https:";
  (await cookies()).set(COOKIE, markOf(email), { httpOnly: true, sameSite: "lax", secure, maxAge: YEAR_SECONDS });
}
