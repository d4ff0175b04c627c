import { describe, expect, test } from "vitest";
import { budgets } from "@/db/schema/budgets";
import { machines } from "@/db/schema/machines";
import { daysOf } from "@/lib/engine/calendar";
import { setAlertRules } from "@/lib/server/services/alerts/rules";
import { createBudget, updateBudget } from "@/lib/server/services/budgets/change";
import { budgetsAt } from "@/lib/server/services/budgets/list";
import { own } from "@/lib/server/services/own";
import { addPerson, updatePerson } from "@/lib/server/services/people/change";
import { mergeProjects } from "@/lib/server/services/projects/change";
import { listProjects } from "@/lib/server/services/projects/list";
import { setSeat } from "@/lib/server/services/spend/seats";
import { saveTeam } from "@/lib/server/services/teams/change";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { setTimeZone } from "@/lib/server/services/workspaces/time-zone";
import { billedLog } from "../logs";
import { held, raisedAt, spend, titlesAt } from "./alerting";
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
