import { randomUUID } from "node:crypto";
import { desc, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { alerts, webhooks } from "@/db/schema/alerts";
import { ServiceError } from "../error";
import { own } from "../own";
import { atomically, defineService } from "../service";
import { isPending, requireWebhook } from "./deliver";
import { newSigningSecret } from "./message";
import { loadWebhook, post, seal } from "./post";

const ADDRESS = "The webhook's address must start with https:// or http://.";

const address = z
  .string()
  .trim()
  .max(2_000)
  .pipe(z.url({ protocol: /^https?$/, error: ADDRESS }));

/** Gives the signing secret, which is not shown again. */
export const saveWebhook = defineService({
  role: "owner",
  input: z.object({ url: address, appOrigin: address }),
  async run(context, { url, appOrigin }) {
    const { origin, username, password } = new URL(url);
    if (username || password) throw new ServiceError("invalid", "The address cannot hold a user name or a password.");
    const signingSecret = newSigningSecret();
    await own(context, webhooks).put({ origin, appOrigin, sealed: seal(context, origin, { url, signingSecret }) });
    return { signingSecret };
  },
});

export const deleteWebhook = defineService({
  role: "owner",
  run: (context) =>
    atomically(context, async (tx) => {
      await own(tx, webhooks).delete();
      await own(tx, alerts).update(isPending, { delivery: null, deliveryError: null });
    }),
});

/** Its host alone, since the rest of its address is a credential. */
export const getWebhook = defineService({
  role: "viewer",
  async run(context) {
    const webhook = await loadWebhook(context);
    if (!webhook) return null;
    const [last] = await own(context, alerts)
      .select(
        { at: alerts.createdAt, delivery: alerts.delivery, error: alerts.deliveryError },
        isNotNull(alerts.delivery),
      )
      .orderBy(desc(alerts.createdAt))
      .limit(1);
    return { host: webhook.host, isReadable: webhook.credentials !== null, last };
  },
});

export const testWebhook = defineService({
  role: "owner",
  async run(context) {
    const { deliveryError } = await post(context, await requireWebhook(context), {
      ...{ id: randomUUID(), kind: "test", path: "/settings/alerts", figures: {}, createdAt: new Date() },
      title: "This is a test from Turnweigh",
      detail: "Alerts about budgets and spend will arrive here.",
    });
    if (deliveryError) throw new ServiceError("unreachable", deliveryError);
  },
});
