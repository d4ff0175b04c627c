import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { users } from "@/db/schema/auth";
import { checkPassword, insertAccount } from "@/lib/server/services/accounts/credentials";
import { resetPassword } from "@/lib/server/services/accounts/reset-password";
import { findInvitation } from "@/lib/server/services/invitations/accept";
import { createInvitation } from "@/lib/server/services/invitations/create";
import { removeMember } from "@/lib/server/services/members/remove";
import { admit } from "@/lib/server/services/single-sign-on/admit";
import { getJoinRule, setJoinRule } from "@/lib/server/services/single-sign-on/join-rule";
import { listMemberships } from "@/lib/server/services/workspaces/memberships";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces([]);
const PASSWORD = "long enough";

/** A workspace that is open to a domain of its own, and someone there. */
async function company() {
  const context = await newWorkspace();
  const domain = `${randomUUID()}.example`;
  await setJoinRule(context, { domains: domain, role: "member" });
  const identity = { issuer: "https://id.example", subject: randomUUID(), email: `g@${domain}`, emailVerified: true };
  const placesOf = async ({ userId }) => (await listMemberships(context.db, userId)).map(({ id, role }) => [id, role]);
  return { context, db: context.db, domain, identity, placesOf };
}

test("a verified address joins the workspaces that list its domain, and no other", async () => {
  const [{ context, db, identity, placesOf }] = [await company(), await company()];
  const [first, second] = await Promise.all([admit(db, identity), admit(db, identity)]);
  expect(await placesOf(first)).toEqual([[context.workspaceId, "member"]]);
  expect(second).toEqual(first);
  expect(await admit(db, { ...identity, email: "renamed@elsewhere.example", emailVerified: false })).toEqual(first);
});

test("anyone else gets no account", async () => {
  const { db, domain, identity } = await company();
  const before = await db.$count(users);
  expect(await admit(db, { ...identity, emailVerified: false })).toEqual({ problem: "unverified" });
  expect(await admit(db, { ...identity, email: undefined })).toEqual({ problem: "no-email" });
  for (const email of [`g@sub.${domain}`, `g@${domain}.example`, `${domain}@other.example`])
    expect(await admit(db, { ...identity, email }, { invitation: "made up" })).toEqual({ problem: "uninvited" });
  expect(await db.$count(users)).toBe(before);
});

test("a removed member does not come back by signing in", async () => {
  const { context, db, identity, placesOf } = await company();
  await removeMember(context, await admit(db, identity));
  expect(await placesOf(await admit(db, identity))).toEqual([]);
});

test("an invitation gives its own role, and opens no other workspace to an address that is not verified", async () => {
  const [{ context, db, identity, placesOf }, other] = [await company(), await company()];
  const invited = async () => ({
    invitation: (await createInvitation(context, { label: "G", role: "viewer", days: 1 })).token,
  });
  const intent = await invited();
  expect(await placesOf(await admit(db, identity, intent))).toEqual([[context.workspaceId, "viewer"]]);
  expect(await findInvitation(db, intent.invitation)).toBeUndefined();
  const unverified = await admit(db, { ...other.identity, emailVerified: false }, await invited());
  expect(await placesOf(unverified)).toEqual([[context.workspaceId, "viewer"]]);
});

test("a matching address never opens an account; its password connects it, and is deleted", async () => {
  const { db, identity } = await company();
  const { email } = identity;
  const userId = await insertAccount(db, { name: "G", email, password: PASSWORD });
  expect(await admit(db, { ...identity, email: email.toUpperCase() })).toEqual({ problem: "email-taken" });
  expect(await checkPassword(db, email, PASSWORD, "known-browser")).toBe(userId);

  await admit(db, identity, { connects: userId });
  expect(await admit(db, identity)).toEqual({ userId });
  expect(await checkPassword(db, email, PASSWORD, "known-browser")).toBeNull();
  for (const stranger of [{ subject: "a successor" }, { issuer: "https://other.example" }])
    expect(await admit(db, { ...identity, ...stranger })).toEqual({ problem: "email-taken" });
  expect(await checkPassword(db, email, await resetPassword(db, email), "known-browser")).toBe(userId);
});

test("one sign-in cannot be connected to two accounts", async () => {
  const { context, db, identity } = await company();
  const { userId } = await admit(db, identity);
  expect(await admit(db, identity, { connects: context.actor.userId })).toEqual({ problem: "identity-taken" });
  expect(await db.select().from(users).where(eq(users.id, userId))).toMatchObject([{ name: identity.email }]);
});

test("domains are read as people type them, and nobody joins as an owner", async () => {
  const context = await newWorkspace();
  await setJoinRule(context, { domains: " @One.example; two.example,one.example\n", role: "viewer" });
  expect(await getJoinRule(context, {})).toEqual({ domains: ["one.example", "two.example"], role: "viewer" });
  await expect(setJoinRule(context, { domains: "*", role: "viewer" })).rejects.toThrow("“*” is not a domain.");
  await expect(setJoinRule(context, { domains: "one.example", role: "owner" })).rejects.toThrow("role");
  await setJoinRule(context, { domains: "", role: "viewer" });
  expect((await getJoinRule(context, {})).domains).toEqual([]);
});
