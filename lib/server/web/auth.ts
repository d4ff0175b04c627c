import "server-only";
import { betterAuth } from "better-auth";
import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { nextCookies } from "better-auth/next-js";
import { z } from "zod";
import { accounts, sessions, users, verifications } from "@/db/schema/auth";
import { ServiceError } from "@/lib/server/services/error";
import { currentRuntime } from "./current-runtime";

const schema = { user: users, session: sessions, account: accounts, verification: verifications };

/** The provider is asked again each day, so someone whose account there is closed is soon signed out here. */
const PROVIDER_SESSION_MS = 24 * 60 * 60_000;

const openProviderSession = createAuthEndpoint.serverOnly(
  { method: "POST", body: z.object({ userId: z.string() }) },
  async (call) => {
    const { internalAdapter } = call.context;
    const user = await internalAdapter.findUserById(call.body.userId);
    if (!user) throw new ServiceError("not-found", "This account does not exist.");
    const endsAt = new Date(Date.now() + PROVIDER_SESSION_MS);
    await setSessionCookie(call, { session: await internalAdapter.createSession(user.id, false, { endsAt }), user });
  },
);

function createAuth() {
  const { db, secret, settings } = currentRuntime();
  return betterAuth({
    secret,
    baseURL: settings.publicUrl?.origin ?? `http://localhost:${settings.port}`,
    database: drizzleAdapter(db, { provider: "pg", schema }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    session: {
      expiresIn: 30 * 24 * 60 * 60,
      additionalFields: {
        activeWorkspaceId: { type: "string", required: false, input: false },
        endsAt: { type: "date", required: false, input: false },
      },
    },
    advanced: { cookiePrefix: "turnweigh", useSecureCookies: settings.publicUrl?.protocol === "https:" },
    telemetry: { enabled: false },
    logger: { level: "error" },
    plugins: [{ id: "single-sign-on", endpoints: { openProviderSession } }, nextCookies()],
  });
}

let auth: ReturnType<typeof createAuth> | undefined;

/** better-auth's HTTP routes are not mounted. Server actions call this API, so only what they offer can be reached. */
export function authApi() {
  auth ??= createAuth();
  return auth.api;
}
