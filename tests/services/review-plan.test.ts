import { expect, test } from "vitest";
import { importFile } from "@/lib/engine/importers";
import { listChanges } from "@/lib/server/services/changes/list";
import { addComment } from "@/lib/server/services/comments/add";
import { listComments } from "@/lib/server/services/comments/list";
import { listReports } from "@/lib/server/services/reports/list";
import { refreshReport } from "@/lib/server/services/reports/refresh";
import { exportReport, previewShare } from "@/lib/server/services/reports/sections";
import { decide } from "@/lib/server/services/reviews/decide";
import { getReview } from "@/lib/server/services/reviews/get";
import { startReview } from "@/lib/server/services/reviews/start";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { chainedLog } from "../logs";
import { planOf } from "../planning";
import { uploadLogs } from "./comparing";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const JANUARY = { from: "2026-01-01", to: "2026-01-31" };
const near = (value) => expect.closeTo(value, 8);
/** 60 × $0.00525 + (0 + … + 59) × $0.0003 */
const CHAINED_USD = 0.846;

const edited = (log, from, to) => Buffer.from(log.toString().replaceAll(from, to));
const dated = (log, day) => edited(log, "2026-01-15", day);

/** Every call carries a long list of skills, of which none is used. */
function withSkills(title, skill = "idle") {
  const content = `- ${skill}: ${"It rests all day. ".repeat(150)}`;
  const attachment = { type: "skill_listing", content };
  const record = JSON.stringify({ type: "attachment", uuid: "a", parentUuid: "u0", isSidechain: false, attachment });
  return Buffer.from(chainedLog(title).toString().replace("\n", `\n${record}\n`));
}

const teamLogs = (skill?) =>
  ["05", "15", "25"].map((day) => dated(withSkills(`Secrettitle ${day}`, skill), `2026-01-${day}`));

async function done(context, { id }) {
  await expect.poll(async () => (await getReview(context, { id })).status, { timeout: 50_000 }).not.toBe("running");
  return getReview(context, { id });
}

const reviewed = async (context, input = {}) => done(context, await startReview(context, { ...JANUARY, ...input }));
const withoutTraces = (plan) =>
  JSON.parse(
    JSON.stringify(plan, (key, value) =>
      key === "trace" || (key === "traces" && Array.isArray(value))
        ? undefined
        : typeof value === "number"
          ? Number(value.toFixed(8))
          : value,
    ),
  );

test("a review of all the traces has the command's plan, starts no other report, and keeps it when they go", async () => {
  const context = await newWorkspace();
  const logs = teamLogs();
  const ids = await uploadLogs(context, ...logs);
  const { id, report } = await reviewed(context, { from: "2025-01-01", to: "2029-01-01" });
  const { plan } = planOf(logs.map((bytes) => importFile({ name: "log", bytes })[0]));
  expect(plan.saving.balanced.monthlyUsd.mid).toBeGreaterThan(0);
  expect(withoutTraces(report.plan)).toEqual(withoutTraces(plan));
  expect((await listReports(context, { kind: "comparison" })).rows).toEqual([]);

  await deleteTraces(context, { ids });
  expect((await getReview(context, { id })).report).toEqual(report);
});

test("a plan covers the period's calls alone, over the days that the logs reach", async () => {
  const context = await newWorkspace();
  // Its calls are ten seconds apart, so the first six are on January 31.
  const straddling = chainedLog("Late")
    .toString()
    .replace(/2026-01-15T[^"]+/g, (at) => new Date(Date.parse(at) + 17 * 86_400_000 - 60_000).toISOString());
  await uploadLogs(context, Buffer.from(straddling), dated(chainedLog("Early"), "2026-01-11"));
  const firstSixUsd = 6 * 0.00525 + 15 * 0.0003;

  const january = (await reviewed(context)).report;
  expect(january.plan.agents).toMatchObject([
    { baselineUsd: near(CHAINED_USD + firstSixUsd), traces: 2, days: expect.closeTo(21, 3) },
  ]);
  const february = (await reviewed(context, { from: "2026-02-01", to: "2026-02-28" })).report;
  expect(february.plan).toMatchObject({
    baselineUsd: near(CHAINED_USD - firstSixUsd),
    saving: { balanced: { monthlyUsd: null } },
  });
  expect((await reviewed(context, { from: "2026-01-12", to: "2026-01-20" })).report.plan).toBeNull();
});

test("decisions and comments stay with their item through a refresh, and adopting one records a change", async () => {
  const context = await newWorkspace();
  const ids = await uploadLogs(context, ...teamLogs());
  const { id, report } = await reviewed(context);
  const [item, other] = report.plan.agents[0].choices.balanced.items;
  const on = { agent: "Claude Code", item: item.id };
  const decision = { id, ...on, choice: "adopt", day: "2026-02-01", ownerId: context.actor.userId };
  const stranger = (await newWorkspace()).actor.userId;
  await expect(decide(context, { ...decision, ownerId: stranger })).rejects.toThrow(/member/);
  await expect(decide(context, { ...decision, agent: "Codex" })).rejects.toThrow(/no longer recommends/);
  await decide(context, decision);
  await decide(context, { ...decision, item: other.id, choice: "reject" });
  await addComment(context, { id, body: "Easy.", about: { ...on, title: item.title } });

  const { low, high } = item.saving.share;
  const recorded = async () => (await listChanges(context, {})).changes;
  expect(await recorded()).toMatchObject([
    { ...on, day: "2026-02-01", predicted: { low, high }, setting: { kind: "switch-off" } },
  ]);
  await decide(context, { ...decision, day: "2026-02-03" });
  expect(await recorded()).toMatchObject([{ day: "2026-02-03" }]);
  await decide(context, { ...decision, choice: "reject" });
  expect(await recorded()).toEqual([]);

  await deleteTraces(context, { ids });
  await refreshReport(context, { id });
  expect((await done(context, { id })).report).toMatchObject({
    plan: null,
    decisions: [{ ...on, choice: "reject", setting: item.title.slice(0, -1) }, { item: other.id }],
  });
  expect((await listComments(context, { id })).comments).toMatchObject([{ body: "Easy.", about: on }]);
});

test("exports and links carry the plan, and a link names nothing that was not ticked", async () => {
  const context = await newWorkspace();
  const model = "secretmodel/claude-sonnet-4-5";
  const logs = teamLogs("secretskill").map((log) =>
    edited(edited(log, "claude-sonnet-4-5", model), "dev/parser", "secretproject"),
  );
  await uploadLogs(context, ...logs);
  const filter = { model, project: "/home/secretproject", person: context.actor.userId };
  const first = await reviewed(context, { filter });
  const decision = { agent: "Claude Code", item: "unused-setup", choice: "try", ownerId: context.actor.userId };
  await decide(context, { id: first.id, ...decision, day: "2026-01-20" });
  const { id, report } = await reviewed(context, { filter });
  await decide(context, { id, ...decision, day: "2026-01-21" });

  const named = async (extras) => {
    const { snapshot } = await previewShare(context, { id, extras });
    expect(snapshot).toMatchObject({ report: { plan: { saving: report.plan.saving } } });
    return [...new Set(JSON.stringify(snapshot).match(/secret[a-z]+|Tester/gi))].sort();
  };
  expect(await named([])).toEqual([]);
  expect(await named(["titles"])).toEqual(["Secrettitle"]);
  expect(await named(["models"])).toEqual(["secretmodel"]);
  expect(await named(["projects"])).toEqual(["secretproject", "secretskill"]);
  expect(await named(["people"])).toEqual(["Tester"]);

  const { json, summary, plan, markdown } = await exportReport(context, { id });
  const { items } = report.plan.agents[0].choices.balanced;
  expect(json).toMatchObject({ report: { plan: report.plan } });
  expect(summary.find(({ section }) => section === "recommendation")).toMatchObject({
    advice: "Switch off 1 skill that no trace used.",
    simulatedSavingLowUsd: items[0].saving.usd.low,
    decision: "try",
  });
  expect(plan.map((row) => row.id)).toEqual(items.map((item) => item.id));
  for (const { title } of items) expect(markdown()).toContain(title.slice(0, 15));
});
