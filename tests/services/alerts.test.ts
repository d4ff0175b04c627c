import { createHmac } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { webhooks } from "@/db/schema/alerts";
import { budgets } from "@/db/schema/budgets";
import { machines } from "@/db/schema/machines";
import { reviewRepeats } from "@/db/schema/reviews";
import { daysOf } from "@/lib/engine/calendar";
import { createOutbound } from "@/lib/engine/models/outbound";
import { tick } from "@/lib/server/jobs/clock";
import { ROUTINES } from "@/lib/server/jobs/registry";
import { checkAlerts } from "@/lib/server/services/alerts/check";
import { countNewAlerts, dismissAlerts, listAlerts } from "@/lib/server/services/alerts/list";
import { setAlertRules } from "@/lib/server/services/alerts/rules";
import { createBudget, updateBudget } from "@/lib/server/services/budgets/change";
import { budgetsAt } from "@/lib/server/services/budgets/list";
import { own } from "@/lib/server/services/own";
import { addPerson, updatePerson } from "@/lib/server/services/people/change";
import { mergeProjects } from "@/lib/server/services/projects/change";
import { listProjects } from "@/lib/server/services/projects/list";
import { listReports } from "@/lib/server/services/reports/list";
import { listRepeats, repeatReview, startDueReviews } from "@/lib/server/services/reviews/repeat";
import { setSeat } from "@/lib/server/services/spend/seats";
import { saveTeam } from "@/lib/server/services/teams/change";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { resendAlert } from "@/lib/server/services/webhook/deliver";
import { signedHeaders } from "@/lib/server/services/webhook/message";
import { deleteWebhook, getWebhook, saveWebhook, testWebhook } from "@/lib/server/services/webhook/settings";
import { setTimeZone } from "@/lib/server/services/workspaces/time-zone";
import { billedLog } from "../logs";
import { inTurn, startProvider } from "../providers/server";
import { held, raisedAt, signal, spend, titlesAt } from "./alerting";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const quietWorkspace = async () => held(await newWorkspace());
const march = (day: number) => `2026-03-${String(day).padStart(2, "0")}`;

describe("a budget", () => {
  test("warns once, says once that it is spent, and starts again with a new month or amount", async () => {
    const context = await quietWorkspace();
    const { id } = await createBudget(context, { monthlyUsd: 30 });
    await spend(context, march(2), 21);
    await spend(context, march(2), 300, { generated: true });
    expect(await titlesAt(context, march(2))).toEqual([]);

    await spend(context, march(3), 3);
    await spend(context, march(3), 3, { model: "nobody-prices-this" });
    expect(await raisedAt(context, march(3))).toMatchObject([
      {
        title: "The workspace has spent 80% of its $30.00 budget for March",
        detail: "$24.00 spent, with 28 days to go. That leaves out 1 call without a price.",
        path: `/w/${context.workspaceId.slice(0, 8)}/spend?month=2026-03`,
      },
    ]);
    expect(await titlesAt(context, march(4))).toEqual([]);

    await spend(context, march(4), 6);
    expect(await titlesAt(context, march(4))).toEqual(["The workspace has spent all of its $30.00 budget for March"]);
    await updateBudget(context, { id, warnPercent: 50 });
    expect(await titlesAt(context, march(5))).toEqual([]);
    await updateBudget(context, { id, monthlyUsd: 40 });
    expect(await titlesAt(context, march(5))).toEqual(["The workspace has spent 75% of its $40.00 budget for March"]);

    await spend(context, "2026-04-09", 42);
    expect(await titlesAt(context, "2026-04-09")).toEqual([
      "The workspace has spent all of its $40.00 budget for April",
    ]);
  });

  test("counts a team's cash and seats' fees, and follows a project into a merge", async () => {
    const context = await quietWorkspace();
    const { id: teamId } = await saveTeam(context, { name: "Core" });
    for (const name of ["Ada", "Grace"])
      await updatePerson(context, { ...(await addPerson(context, { name })), teamId });
    const { id: personId } = await addPerson(context, { name: "Grace" });
    await setSeat(context, { personId, agent: "claude-code", monthlyUsd: 31, from: march(1) });
    await spend(context, march(9), 6, { person: "Ada" });
    await spend(context, march(10), 90, { person: "Grace" });
    const elsewhere = billedLog("Lexer", { at: `${march(9)}T10:00Z`, usage: { output: 200_000 } });
    const bytes = Buffer.from(elsewhere.toString().replaceAll("dev/parser", "dev/lexer"));
    await uploadFile(context, { name: "lexer.jsonl", bytes });
    const [lexer, parser] = await listProjects(context, {});
    await createBudget(context, { teamId, monthlyUsd: 16 });
    await createBudget(context, { projectId: lexer.id, monthlyUsd: 100 });
    const spent = async () =>
      (await budgetsAt(context, Date.parse(march(10)))).map(({ name, spentUsd }) => `${name} ${spentUsd.toFixed(2)}`);

    // Ten of the seat's 31 days have passed. What Grace did on it is neither spend nor a runaway.
    expect(await spent()).toEqual(["Core 16.00", "lexer 3.00"]);
    expect(await titlesAt(context, march(10))).toEqual(["Team Core has spent all of its $16.00 budget for March"]);
    await mergeProjects(context, { id: lexer.id, intoId: parser.id });
    expect(await spent()).toEqual(["Core 16.00", "parser 9.00"]);
    await expect(createBudget(context, { projectId: parser.id, monthlyUsd: 5 })).rejects.toThrow(
      "already has a budget",
    );
    await expect(createBudget(context, { team: teamId, monthlyUsd: 5 })).rejects.toThrow("team");
  });

  test("heads over only from the 7th, by a tenth and on two weeks of logs, and a warning that says so leaves nothing to add", async () => {
    const context = await quietWorkspace();
    // $3 a day makes $93 in March.
    const spendOn = (from: string, to: string) =>
      Promise.all(daysOf({ from, to }).map((day) => spend(context, day, 3)));
    await spendOn("2026-02-22", march(7));
    const { id } = await createBudget(context, { monthlyUsd: 80 });
    expect(await titlesAt(context, march(7))).toEqual([]);
    await spendOn("2026-02-20", "2026-02-21");
    expect(await titlesAt(context, march(6))).toEqual([]);
    expect(await raisedAt(context, march(7))).toMatchObject([
      {
        title: "The workspace is heading over its $80.00 budget for March",
        detail: "$21.00 spent, with 24 days to go. At this pace the month ends at about $93.",
      },
    ]);
    await updateBudget(context, { id, monthlyUsd: 90 });
    expect(await titlesAt(context, march(7))).toEqual([]);
    await updateBudget(context, { id, monthlyUsd: 25 });
    expect(await titlesAt(context, march(7))).toEqual(["The workspace has spent 84% of its $25.00 budget for March"]);
    expect(await titlesAt(context, march(7))).toEqual([]);
  });

  test("does not warn in the last three days of a month that is on pace", async () => {
    const context = await quietWorkspace();
    await createBudget(context, { monthlyUsd: 100 });
    await spend(context, march(20), 84);
    expect(await titlesAt(context, march(29))).toEqual([]);
    await spend(context, march(21), 12);
    expect(await titlesAt(context, march(29))).toEqual(["The workspace has spent 96% of its $100.00 budget for March"]);
  });

  test("ends at the workspace's midnight, and hears of late logs only if it was set then", async () => {
    const context = await quietWorkspace();
    await setTimeZone(context, { timeZone: "America/Los_Angeles" });
    const { id } = await createBudget(context, { monthlyUsd: 30 });
    await spend(context, "2026-04-01T05:00:00Z", 33);
    await own(context, budgets).update(id, { setAt: new Date("2026-04-01T20:00:00Z") });
    expect(await titlesAt(context, "2026-04-02")).toEqual([]);
    await own(context, budgets).update(id, { setAt: new Date(march(1)) });
    expect(await titlesAt(context, "2026-04-09")).toEqual([]);
    expect(await titlesAt(context, "2026-04-02")).toEqual(["The workspace spent all of its $30.00 budget for March"]);
  });
});

test("a runaway is reported while it is news, without its text, and again at four times the limit", async () => {
  const context = await quietWorkspace();
  await spend(context, march(1), 900);
  await spend(context, march(10), 48);
  const grow = (calls: number) => spend(context, march(9), 60, { title: "Private words", person: "Ada", calls });
  const traceId = await grow(1);
  const raised = await raisedAt(context, march(10));
  expect(raised).toMatchObject([
    {
      title: "One conversation has cost $60.00 since yesterday",
      detail: "1 call with Claude Code by Ada in parser.",
      path: `/w/${context.workspaceId.slice(0, 8)}/traces/${traceId}`,
    },
  ]);
  expect(JSON.stringify(raised)).not.toContain("Private");
  await grow(3);
  expect(await titlesAt(context, march(10))).toEqual([]);
  await grow(4);
  expect(await titlesAt(context, march(10))).toEqual(["One conversation has cost $240.00 since yesterday"]);
});

test("where expensive conversations are usual the automatic limit rises, and a set one does not", async () => {
  const context = await quietWorkspace();
  const logs = Array.from({ length: 20 }, () => spend(context, march(2), 45));
  await Promise.all([...logs, spend(context, march(10), 87), spend(context, march(10), 93)]);
  await setAlertRules(context, { runaway: false });
  expect(await titlesAt(context, march(10))).toEqual([]);
  await setAlertRules(context, { runaway: true });
  expect(await titlesAt(context, march(10))).toEqual(["One conversation has cost $93.00 since yesterday"]);
  await setAlertRules(context, { runawayUsd: 60 });
  expect(await titlesAt(context, march(10))).toEqual(["One conversation has cost $87.00 since yesterday"]);
});

test("a fall in cache hits names the one person whose it is, or else the agent, once", async () => {
  const context = await quietWorkspace();
  const work = (person: string, day: number, percent: number, calls = 100) =>
    spend(context, march(day), 0, {
      person,
      calls,
      usage: { cacheRead: percent * 1_000, cacheWrite: (100 - percent) * 1_000 },
    });
  for (const person of ["Ada", "Grace"]) await work(person, 2, 95);

  // Too few calls, and then too few dollars: 15 points of 10M tokens, at $3.45 a million more, are $5.18.
  await work("Ada", 5, 0, 99);
  expect(await titlesAt(context, march(5))).toEqual([]);
  await work("Grace", 10, 80);
  expect(await titlesAt(context, march(10))).toEqual([]);

  // Grace's usual rate is now 87.5%. Her 20M tokens at 37.5% have 10M more misses.
  await work("Grace", 14, 37.5, 200);
  await work("Ada", 14, 95);
  const [alert, ...others] = await raisedAt(context, march(14));
  expect([alert.title, others]).toEqual(["Cache hits in Claude Code for Grace fell: 88% → 38%", []]);
  expect(alert.figures.estimatedExtraUsd).toBeCloseTo(34.5, 0);
  expect(await titlesAt(context, march(15))).toEqual([]);

  for (const person of ["Ada", "Grace"]) await work(person, 20, 10);
  expect(await titlesAt(context, march(20))).toEqual([
    expect.stringMatching(/^Cache hits in Claude Code fell: .* → 10%$/),
  ]);
  expect(await titlesAt(context, march(21))).toEqual([]);
});

test("a machine is quiet after ten whole days, in the morning, once for each silence", async () => {
  const context = await quietWorkspace();
  const { id: personId } = await addPerson(context, { name: "Ada" });
  const add = (name: string, first: string, last: string) =>
    own(context, machines).add({ ownId: name, name, personId, createdAt: new Date(first), lastSyncAt: new Date(last) });
  const { id } = await add("laptop", "2026-01-05", "2026-03-06T17:00Z");
  await add("runner", "2026-03-02T10:00Z", "2026-03-02T10:05Z");
  await add("forgotten", "2025-01-05", "2025-06-01");
  expect(await titlesAt(context, "2026-03-17T08:55:00Z")).toEqual([]);
  expect(await titlesAt(context, "2026-03-17T09:00:00Z")).toEqual(["laptop (Ada) has not synced for 10 days"]);
  expect(await titlesAt(context, march(25))).toEqual([]);

  await own(context, machines).update(id, { lastSyncAt: new Date("2026-04-01T09:00Z") });
  await add("desktop", "2026-01-05", "2026-04-01T15:00Z");
  expect(await titlesAt(context, "2026-04-12")).toEqual(["2 machines have not synced for 10 days"]);
});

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

test("a review repeats once on the morning after each period that had calls, and says when it is ready", async () => {
  const context = await newWorkspace();
  const weekly = await repeatReview(context, { every: "week" });
  expect(await repeatReview(context, { every: "week", title: "" })).toEqual(weekly);
  await repeatReview(context, { every: "month", title: "Bill" });
  await repeatReview(context, { every: "week", filter: { agent: "codex" } });
  const reviewsAt = async (when: string) => {
    await Promise.all([1, 2].map(() => startDueReviews(context, { signal, now: Date.parse(when) })));
    return (await listReports(context, { page: 1, kind: "review" })).rows.map(({ title }) => title).sort();
  };
  await spend(context, march(8), 6);
  await own(context, reviewRepeats).update(undefined, { doneUntil: "2026-02-28" });

  const week = "Weekly review, Mar 2 to Mar 8, 2026";
  expect(await reviewsAt("2026-03-09T08:00Z")).toEqual([]);
  expect(await reviewsAt("2026-03-09T09:00Z")).toEqual([week]);
  expect(await reviewsAt("2026-03-12T09:00Z")).toEqual([week]);
  const [ready] = await vi.waitUntil(
    async () => {
      const raised = await raisedAt(context, new Date().toISOString());
      return raised.length > 0 && raised;
    },
    { timeout: 60_000, interval: 200 },
  );
  const [{ lastReviewId }] = await listRepeats(context, {});
  expect(ready).toMatchObject({
    title: `${week} is ready`,
    detail: "$6.00 spent.",
    path: `/w/${context.workspaceId.slice(0, 8)}/reviews/${lastReviewId}`,
  });
  expect(await reviewsAt("2026-04-01T09:00Z")).toEqual(["Bill, Mar 1 to Mar 31, 2026", week]);
});
