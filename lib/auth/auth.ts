import "server-only";
import { betterAuth } from "better-auth";
import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { nextCookies } from "better-auth/next-js";
import { organization } from "better-auth/plugins/organization";
import { accounts, invitations, members, sessions, users, verifications, workspaces } from "@/db/schema/auth";
import { currentRuntime } from "@/lib/web/current-runtime";

const schema = {
  user: users,
  session: sessions,
  account: accounts,
  verification: verifications,
  organization: workspaces,
  member: members,
  invitation: invitations,
};

function createAuth() {
  const { db, secret, settings } = currentRuntime();
  return betterAuth({
    secret,
    baseURL: settings.publicUrl?.origin ?? `http://localhost:${settings.port}`,
    database: drizzleAdapter(db, { provider: "pg", schema }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    session: { expiresIn: 30 * 24 * 60 * 60 },
    advanced: { cookiePrefix: "turnweigh", useSecureCookies: settings.publicUrl?.protocol === "https:" },
    telemetry: { enabled: false },
    logger: { level: "error" },
    plugins: [organization({ allowUserToCreateOrganization: false }), nextCookies()],
  });
}

let auth: ReturnType<typeof createAuth> | undefined;

/** better-auth's HTTP routes are not mounted. Server actions call this API, so only what they offer can be reached. */
export function authApi() {
  auth ??= createAuth();
  return auth.api;
}
