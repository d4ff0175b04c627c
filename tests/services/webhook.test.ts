import { createHmac } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { webhooks } from "@/db/schema/alerts";
import { createOutbound } from "@/lib/engine/models/outbound";
import { tick } from "@/lib/server/jobs/clock";
import { ROUTINES } from "@/lib/server/jobs/registry";
import { checkAlerts } from "@/lib/server/services/alerts/check";
import { countNewAlerts, dismissAlerts, listAlerts } from "@/lib/server/services/alerts/list";
import { createBudget } from "@/lib/server/services/budgets/change";
import { own } from "@/lib/server/services/own";
import { resendAlert } from "@/lib/server/services/webhook/deliver";
import { signedHeaders } from "@/lib/server/services/webhook/message";
import { deleteWebhook, getWebhook, saveWebhook, testWebhook } from "@/lib/server/services/webhook/settings";
import { inTurn, startProvider } from "../providers/server";
import { held, raisedAt, signal, spend } from "./alerting";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const quietWorkspace = async () => held(await newWorkspace());
const march = (day: number) => `2026-03-${String(day).padStart(2, "0")}`;

describe("the webhook", () => {
  async function hook(context, ...answers) {
    const receiver = await startProvider(inTurn(...answers, { body: "ok" }));
    onTestFinished(receiver.close);
    const url = `${receiver.baseUrl}/services/T0/B0/hunter2`;
    return { ...receiver, ...(await saveWebhook(context, { url, appOrigin: "https://weigh.example" })) };
  }

  async function runaway(...answers) {
    const context = await quietWorkspace();
    const receiver = await hook(context, ...answers);
    await spend(context, march(9), 60, { person: "<!channel> @here [a](https://evil.example) & co" });
    const check = async (when: string) => {
      await raisedAt(context, when);
      return (await listAlerts(context, {})).rows[0];
    };
    return { context, receiver, check };
  }

  test("gets a budget's alert once and signed, whoever checks and however often", async () => {
    const context = await newWorkspace();
    const { requests, signingSecret } = await hook(context);
    await createBudget(held(context), { monthlyUsd: 5 });
    await spend(context, new Date().toISOString(), 6);
    const ours = ROUTINES.filter(({ name }) => name === "alerts");
    await tick(
      context.db,
      {
        enqueueOnce: (db, caller, ...job) =>
          caller.workspaceId === context.workspaceId && context.queue.enqueueOnce(db, caller, ...job),
      },
      ours,
    );
    await vi.waitUntil(() => requests.length > 0, { timeout: 60_000 });
    await Promise.all([checkAlerts(context, { signal }), checkAlerts(context, { signal })]);

    expect(requests).toHaveLength(1);
    const [{ path, headers, raw, body }] = requests;
    const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${raw}`;
    const key = Buffer.from(signingSecret.replace("whsec_", ""), "base64");
    expect(headers["webhook-signature"]).toBe(`v1,${createHmac("sha256", key).update(signed).digest("base64")}`);
    expect(path).toBe("/v1/services/T0/B0/hunter2");
    expect(body.text).toMatch(/^The workspace has spent all of its \$5\.00 /);
    expect(body.text).toContain(`<https://weigh.example/w/${context.workspaceId.slice(0, 8)}/spend?month=`);
    expect(body.alert).toMatchObject({
      id: headers["webhook-id"],
      kind: "threshold",
      figures: { monthlyUsd: 5, spentUsd: 6 },
    });

    const kept = JSON.stringify([await own(context, webhooks).find(), await getWebhook(context, {})]);
    for (const secret of ["hunter2", signingSecret]) expect(kept).not.toContain(secret);
    expect(await countNewAlerts(context, {})).toBe(1);
    await dismissAlerts(context, { ids: [body.alert.id] });
    expect(await countNewAlerts(context, {})).toBe(0);
  });

  test("is signed as in the example of Standard Webhooks", () => {
    const secret = ["whsec", "MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"].join("_");
    const headers = signedHeaders(secret, "msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330, '{"test": 2432232314}');
    expect(headers["webhook-signature"]).toBe("v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
  });

  test("gets one message from two checks at once, in which a name is no mention and no link", async () => {
    const { context, receiver } = await runaway();
    await Promise.all([1, 2].map(() => checkAlerts(context, { signal, now: Date.parse(march(10)) })));
    expect(receiver.requests).toHaveLength(1);
    const { text, blocks } = receiver.requests[0].body;
    expect(text).not.toMatch(/<!|@here|\]\(|https:\/\/evil| & /);
    expect(blocks[0].text).toMatchObject({ type: "plain_text", text: expect.stringContaining("<!channel> @here") });
    expect(JSON.stringify(blocks[1])).not.toContain("channel");
  });

  test("is tried again under one id while it is busy, for a day", async () => {
    const { receiver, check } = await runaway({ status: 429 }, { status: 503 });
    expect(await check(march(9))).toMatchObject({ delivery: "pending", deliveryError: expect.stringContaining("429") });
    await check(march(9));
    expect(await check(march(9))).toMatchObject({ delivery: "sent", deliveryError: null });
    await check(march(9));
    const ids = receiver.requests.map(({ headers }) => headers["webhook-id"]);
    expect(ids).toEqual([ids[0], ids[0], ids[0]]);

    const down = await runaway();
    await down.receiver.close();
    expect(await down.check(march(9))).toMatchObject({ delivery: "pending" });
    expect(await down.check(march(11))).toMatchObject({
      delivery: "failed",
      deliveryError: expect.stringContaining("ECONNREFUSED"),
    });
  });

  test.each([
    ["unconfirmed", "reset", /may or may not have arrived/],
    ["failed", { status: 410, body: "channel_is_archived" }, /status 410 \(channel_is_archived\)\.$/],
    ["failed", { status: 403, body: { private: "words" } }, /status 403\.$/],
    ["failed", { status: 302, headers: { location: "/elsewhere" } }, /redirect/],
  ])("is %s after %j, and sent again only on request", async (delivery, answer, why) => {
    const { context, receiver, check } = await runaway(answer);
    await check(march(9));
    const { id, ...alert } = await check(march(9));
    expect(alert).toMatchObject({ delivery, deliveryError: expect.stringMatching(why) });
    expect(receiver.requests).toHaveLength(1);
    for (const _ of [1, 2]) await resendAlert(context, { id });
    expect(receiver.requests).toHaveLength(2);
  });

  test("is not called at a private address that the operator has not listed, nor with what came before it", async () => {
    const { context, receiver, check } = await runaway();
    const guarded = { ...context, outbound: createOutbound({ allow: [] }, async () => ["127.0.0.1"]) };
    await expect(testWebhook(guarded, {})).rejects.toThrow("TURNWEIGH_ALLOW_PRIVATE");
    await saveWebhook(context, { url: `http://chat.example:${receiver.port}/`, appOrigin: "http://localhost" });
    await expect(testWebhook(guarded, {})).rejects.toThrow("chat.example is a private address");
    await expect(testWebhook({ ...guarded, secret: "another" }, {})).rejects.toThrow("TURNWEIGH_SECRET");
    await expect(saveWebhook(context, { url: "hooks.slack.com/x", appOrigin: "http://localhost" })).rejects.toThrow(
      "https://",
    );
    expect(receiver.requests).toEqual([]);

    await deleteWebhook(context, {});
    await check(march(9));
    const later = await hook(context);
    expect(await check(march(9))).toMatchObject({ delivery: null });
    expect(later.requests).toEqual([]);
  });
});
