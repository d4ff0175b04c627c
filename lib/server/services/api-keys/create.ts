import { z } from "zod";
import { apiKeys } from "@/db/schema/team";
import { hashToken, randomToken } from "@/lib/server/auth/token";
import { found } from "../error";
import { loadMember } from "../members/rows";
import { linkIdentity, personNamed } from "../people/identify";
import { atomically, type Context, defineService } from "../service";

/** The key is returned this once. */
async function insertKey(context: Context, row: { name: string; uploadOnly?: boolean }) {
  const member = await loadMember(context, context.actor.userId);
  const key = `tw_${randomToken()}`;
  const rows = await context.db
    .insert(apiKeys)
    .values({ ...row, memberId: member.id, tokenHash: hashToken(key), lastCharacters: key.slice(-4) })
    .returning({ id: apiKeys.id });
  return { id: found(rows, "key").id, key };
}

export const createApiKey = defineService({
  role: "viewer",
  input: z.object({ name: z.string().trim().min(1, "Name the key.").max(100) }),
  run: insertKey,
});

/** A key that can only send logs: one person's, who needs no account, or without one, a whole team's. */
export const createUploadKey = defineService({
  role: "member",
  input: z.object({ person: z.string().trim().min(1, "Name the person.").max(100).optional() }),
  run: (context, { person }) =>
    atomically(context, async (tx) => {
      const made = await insertKey(tx, { name: `Sync for ${person ?? "the whole team"}`, uploadOnly: true });
      if (person) await linkIdentity(tx, { kind: "key", value: made.id }, await personNamed(tx, person));
      return made;
    }),
});
