import { eq, exists, gte, not, notExists, type SQL, sql } from "drizzle-orm";
import { conversationBlocks as blocks, conversationCalls as calls, conversations } from "@/db/schema/experiments";
import { writtenTexts } from "@/db/schema/written";
import { own } from "../own";
import { atomically, type Context } from "../service";

/**
 * Deletes the gateway's own copy of the conversations that have been idle since the cutoff. Their traces could not be
 * built again, so they also lose what they are known by: an agent that comes back starts a new one.
 */
export async function closeConversations(context: Context, cutoff: SQL): Promise<void> {
  const isDue = [
    not(conversations.building),
    exists(own(context, blocks).select({ key: blocks.key }, eq(blocks.conversationId, conversations.id))),
    notExists(
      own(context, calls).select(
        { position: calls.position },
        eq(calls.conversationId, conversations.id),
        gte(calls.createdAt, cutoff),
      ),
    ),
  ];
  for (const { id } of await own(context, conversations).select({ id: conversations.id }, ...isDue)) {
    await atomically(context, async (tx) => {
      const locked = await own(tx, conversations)
        .select({ id: conversations.id }, id, ...isDue)
        .for("update");
      if (locked.length === 0) return;
      await own(tx, conversations).update(id, { label: null });
      await own(tx, calls).update(eq(calls.conversationId, id), {
        ...{ head: "", replyKey: null, excerpt: null },
        answer: sql`${calls.answer} || '{"prompt": [], "reply": []}'`,
        flags: sql`(select coalesce(jsonb_agg(flag - 'detail'), '[]') from jsonb_array_elements(${calls.flags}) as flag)`,
      });
      await own(tx, writtenTexts).delete(eq(writtenTexts.conversationId, id));
      await own(tx, blocks).delete(eq(blocks.conversationId, id));
    });
  }
}
