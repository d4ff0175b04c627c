import { and, eq, lt, ne, type SQL, sql } from "drizzle-orm";
import { alerts } from "@/db/schema/alerts";
import { ServiceError } from "../error";
import { own } from "../own";
import { byId, type Context, defineService } from "../service";
import { loadWebhook, type Outcome, post, type Webhook } from "./post";

const TRY_FOR_MS = 86_400_000;

export const isPending = eq(alerts.delivery, "pending");

/**
 * Slack shows a message as often as it gets it. So an alert is claimed before it is sent, and one whose sender dies
 * stays unconfirmed. Null if another sender has it.
 */
async function deliver(context: Context, webhook: Webhook, id: string, mayTake: SQL): Promise<Outcome | null> {
  const table = own(context, alerts);
  const claim = { delivery: "unconfirmed", deliveryError: null } as const;
  if ((await table.update(and(eq(alerts.id, id), mayTake), claim)).length === 0) return null;
  const outcome = await post(context, webhook, await table.load(id, "alert"));
  await table.update(id, outcome);
  return outcome;
}

/** Oldest first. A receiver that is down or busy is left alone until the next check. */
export async function deliverPending(context: Context, now: number, signal: AbortSignal): Promise<void> {
  const table = own(context, alerts);
  const webhook = await loadWebhook(context);
  if (!webhook) return;
  for (const { id } of await table.select({ id: alerts.id }, isPending).orderBy(alerts.createdAt, alerts.id)) {
    if (signal.aborted) return;
    const outcome = await deliver(context, webhook, id, isPending);
    if (outcome?.delivery === "pending" || outcome?.delivery === "unconfirmed") break;
  }
  await table.update(and(isPending, lt(alerts.createdAt, new Date(now - TRY_FOR_MS))), {
    delivery: "failed",
    deliveryError: sql`coalesce(${alerts.deliveryError}, 'The webhook took nothing for a day.')`,
  });
}

export async function requireWebhook(context: Context): Promise<Webhook> {
  const webhook = await loadWebhook(context);
  if (!webhook) throw new ServiceError("invalid", "There is no webhook. An owner can add one under Settings.");
  return webhook;
}

/** For one that did not arrive, or may not have. Its row then says how it went. */
export const resendAlert = defineService({
  role: "member",
  input: byId,
  async run(context, { id }) {
    await own(context, alerts).load(id, "alert");
    await deliver(context, await requireWebhook(context), id, ne(alerts.delivery, "sent"));
  },
});
