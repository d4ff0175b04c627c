import { and, eq, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { takeTurn } from "@/db/advisory-lock";
import { storableText } from "@/db/columns";
import { members, users } from "@/db/schema/auth";
import { identities, people } from "@/db/schema/people";
import { repositoryOf } from "@/lib/engine/trace/repository";
import { found } from "../error";
import { own } from "../own";
import type { Context, Scope } from "../service";

type Identity = Pick<typeof identities.$inferSelect, "kind" | "value">;

const stated = z.string().trim().max(200).transform(storableText).optional();

/** What the sender says of an upload. An empty value says nothing. */
export const originInput = z.object({
  person: stated.describe("Whose spend it is: a name or an e-mail address. They need no account."),
  email: stated.describe("The git e-mail address, used if neither `person` nor the key names a person."),
  gitName: stated.describe("What to call a person who is new by that address."),
  repository: z.string().max(2_000).optional().describe("The git remote. Credentials in it are dropped."),
  machine: stated.describe("The name of the machine that it comes from."),
});

export type Origin = z.output<typeof originInput>;

/** Held until the transaction ends, so that two uploads do not both add a newcomer, or use one who is being merged. */
export const holdPeople = (tx: Scope) => takeTurn(tx.db, `people of ${tx.workspaceId}`);

async function knownAs(scope: Scope, { kind, value }: Identity): Promise<string | undefined> {
  return (await own(scope, identities).find(eq(identities.kind, kind), eq(identities.value, value)))?.personId;
}

export function linkIdentity(scope: Scope, identity: Identity, personId: string): Promise<void> {
  return own(scope, identities).put({ ...identity, personId }, identities.kind, identities.value);
}

async function identify(tx: Scope, identity: Identity, otherwise: () => Promise<string>): Promise<string> {
  await holdPeople(tx);
  const known = await knownAs(tx, identity);
  if (known) return known;
  const personId = await otherwise();
  await linkIdentity(tx, identity, personId);
  return personId;
}

const newPerson = async (tx: Scope, name: string) => (await own(tx, people).add({ name })).id;

/** Someone whose logs came before their account is known by their address already. */
export function personOfMember(tx: Scope, userId: string): Promise<string> {
  return identify(tx, { kind: "member", value: userId }, async () => {
    const { name, email } = found(await tx.db.select().from(users).where(eq(users.id, userId)), "member");
    return identify(tx, { kind: "email", value: email.toLowerCase() }, () => newPerson(tx, name));
  });
}

function personWithEmail(tx: Scope, email: string, name?: string): Promise<string> {
  const value = email.toLowerCase();
  return identify(tx, { kind: "email", value }, async () => {
    const [member] = await tx.db
      .select({ id: users.id })
      .from(users)
      .innerJoin(members, and(eq(members.userId, users.id), eq(members.workspaceId, tx.workspaceId)))
      .where(sql`lower(${users.email}) = ${value}`);
    return member ? personOfMember(tx, member.id) : newPerson(tx, name || email);
  });
}

/** A name finds whoever was first known by it, or else the only person who has it now, or else a new person. */
export function personNamed(tx: Scope, name: string): Promise<string> {
  if (/^[^\s@]+@[^\s@]+$/.test(name)) return personWithEmail(tx, name);
  return identify(tx, { kind: "name", value: name.toLowerCase() }, async () => {
    const hasName = sql`lower(${people.name}) = lower(${storableText(name)})`;
    const [first, second] = await own(tx, people).select({ id: people.id }, hasName, isNull(people.mergedInto));
    return first && !second ? first.id : newPerson(tx, name);
  });
}

async function statedPerson(tx: Context, { person, email, gitName }: Origin): Promise<string | undefined> {
  if (person) return personNamed(tx, person);
  const holder = tx.keyId && (await knownAs(tx, { kind: "key", value: tx.keyId }));
  return holder || (email ? personWithEmail(tx, email, gitName) : undefined);
}

/** The columns that say where a trace came from. With nobody stated, it is its uploader's. */
export async function senderOf(tx: Context, origin: Origin = {}) {
  await holdPeople(tx);
  const personId = await statedPerson(tx, origin);
  return {
    uploadedBy: tx.actor.userId,
    sentPersonId: personId ?? (await personOfMember(tx, tx.actor.userId)),
    isPersonStated: personId !== undefined,
    sentRepository: repositoryOf(origin.repository),
    machine: origin.machine || null,
  };
}

export type Sender = Awaited<ReturnType<typeof senderOf>>;
