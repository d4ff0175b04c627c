import "server-only";
import { symmetricDecodeJWT, symmetricEncodeJWT } from "better-auth/crypto";
import { cookies, headers } from "next/headers";
import { isRefusal, rootCause } from "@/lib/engine/models/refusal";
import { type Errand, errandOf } from "@/lib/server/address";
import { authorize, type Challenge, identify, type OidcSettings } from "@/lib/server/auth/oidc";
import { log } from "@/lib/server/log";
import { ServiceError } from "@/lib/server/services/error";
import { findInvitation } from "@/lib/server/services/invitations/accept";
import { admit, type Intent } from "@/lib/server/services/single-sign-on/admit";
import { PROBLEMS, type Problem } from "@/lib/server/services/single-sign-on/problems";
import { authApi } from "./auth";
import { currentRuntime } from "./current-runtime";

const CALLBACK = "/sign-in/callback";
const COOKIE = "turnweigh.sign_in";
const ATTEMPT_SECONDS = 15 * 60;

type Attempt = Intent & { challenge: Challenge };

export function requireProvider(): OidcSettings {
  const { oidc } = currentRuntime().settings;
  if (!oidc) throw new ServiceError("not-found", "This server has no single sign-on.");
  return oidc;
}

/** What a page may know of the provider. Its secret must not reach the browser. */
export function shownProvider(errand: Errand) {
  const { oidc } = currentRuntime().settings;
  return oidc && { name: oidc.name, required: oidc.required, errand };
}

/** The error itself can hold tokens and claims, so only its words are logged. */
function logFailure(error: Error & { error?: string; error_description?: string }) {
  const root = rootCause(error);
  const cause = isRefusal(root) ? [root.message] : [error.message, root.message, error.error, error.error_description];
  log.error({ cause: [...new Set(cause)].filter(Boolean).join(": ") }, "A single sign-on failed");
}

/** Gives the address at the provider. The attempt travels in a sealed cookie, so any process can finish it. */
export async function leaveForProvider(origin: string, intent: Intent): Promise<string> {
  const { outbound, secret } = currentRuntime();
  const { url, challenge } = await authorize(requireProvider(), outbound, origin + CALLBACK).catch((error) => {
    logFailure(error);
    throw new ServiceError("unreachable", PROBLEMS.failed);
  });
  const attempt: Attempt = { ...intent, challenge };
  (await cookies()).set(COOKIE, await symmetricEncodeJWT({ ...attempt }, secret, COOKIE, ATTEMPT_SECONDS), {
    httpOnly: true,
    sameSite: "lax",
    secure: origin.startsWith("https:"),
    path: CALLBACK,
    maxAge: ATTEMPT_SECONDS,
  });
  return url;
}

function problemPage(problem: Problem, intent: Intent = {}): string {
  const page = intent.connects || problem === "email-taken" ? "/sign-in/connect" : "/sign-in";
  return `${page}?${new URLSearchParams({ problem, ...errandOf(intent) })}`;
}

/** Opens a session if the provider's answer earns one, and gives the page to go to. */
export async function returnFromProvider(query: URLSearchParams): Promise<string> {
  const provider = requireProvider();
  const { db, outbound, secret } = currentRuntime();
  const jar = await cookies();
  const attempt = await symmetricDecodeJWT<Attempt>(jar.get(COOKIE)?.value ?? "", secret, COOKIE);
  if (!attempt || attempt.challenge.state !== query.get("state")) return problemPage("expired");
  jar.delete({ name: COOKIE, path: CALLBACK });
  if (query.get("error") === "access_denied") return problemPage("denied", attempt);

  const identity = await identify(provider, outbound, attempt.challenge, `?${query}`).catch(logFailure);
  if (!identity) return problemPage("failed", attempt);
  const admission = await admit(db, identity, attempt);
  if ("problem" in admission) return problemPage(admission.problem, attempt);
  await authApi().openProviderSession({ body: admission, headers: await headers() });
  // A newcomer has used the invitation. Someone who had an account is asked first.
  const { invitation, next = "/" } = attempt;
  return invitation && (await findInvitation(db, invitation)) ? `/invite/${encodeURIComponent(invitation)}` : next;
}
