import { expect, test, vi } from "vitest";
import { getChange, getChangeOptions, getSavings, listChanges } from "@/lib/server/services/changes/list";
import { getSavingOnOffer } from "@/lib/server/services/changes/offer";
import { deleteChange, moveChange, recordChange } from "@/lib/server/services/changes/record";
import { failStanding, refreshStanding, workOnStanding } from "@/lib/server/services/changes/work";
import { draftTest } from "@/lib/server/services/experiments/draft";
import { listPeople } from "@/lib/server/services/people/list";
import { getCurrentPlan } from "@/lib/server/services/plans/current";
import { setDiscount } from "@/lib/server/services/prices/set-discount";
import { setSeat } from "@/lib/server/services/spend/seats";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { chainedLog, claudeLog } from "../logs";
import { uploadLogs } from "./comparing";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const near = (value) => expect.closeTo(value, 8);
const { signal } = new AbortController();

/** Four calls cost $0.0228 on Sonnet 4.5, and five times that on Opus 4.1. */
const SAVED_USD = 0.0912;
const [OPUS, SONNET] = ["claude-opus-4-1", "claude-sonnet-4-5"];
const TO_SONNET = { agent: "Claude Code", day: "2026-02-01", setting: { kind: "model", model: SONNET } };

async function work(context, person, model, ...days) {
  const ids = [];
  for (const day of days) {
    const bytes = claudeLog({ title: `${person} ${day}`, model, day: `2026-${day}` });
    ids.push((await uploadFile(context, { name: "log.jsonl", bytes, origin: { person } }))[0].traces[0].id);
  }
  return ids;
}

/** No worker gets its jobs, so a test says when they run. */
async function quietWorkspace() {
  const context = await newWorkspace();
  return { ...context, queue: { enqueue: async () => {}, enqueueOnce: vi.fn() } };
}

async function followed(context, { id }) {
  await workOnStanding(context, { subject: "changes", signal });
  return getChange(context, { id });
}

/** Ada moves to Sonnet in February. Bo stays on Opus, and works less. */
async function team() {
  const context = await quietWorkspace();
  await work(context, "Ada", OPUS, "01-05", "01-12", "01-19");
  await work(context, "Bo", OPUS, "01-06", "01-13", "01-20", "01-27", "02-10");
  const later = await work(context, "Ada", SONNET, "02-02", "02-16", "03-01");
  const [ada, bo] = ["Ada", "Bo"].map(
    (name) => async () => (await listPeople(context, {})).find((one) => one.name === name).id,
  );
  return { context, later, ada: await ada(), bo: await bo() };
}

test("a change is credited to its adopters alone, day by day, and a period has its own part of the total", async () => {
  const { context, ada, bo } = await team();
  const recorded = await recordChange(context, TO_SONNET);
  expect(await getChange(context, recorded)).toMatchObject({
    status: "working",
    verdict: "pending",
    confirmedUsd: null,
  });
  expect(context.queue.enqueueOnce).toHaveBeenCalledOnce();

  expect(await followed(context, recorded)).toMatchObject({
    ...{ status: "ready", verdict: "confirmed", title: `Move to ${SONNET}` },
    people: [
      { name: "Ada", status: "adopted", since: "2026-02-02", before: OPUS, savedUsd: { mid: near(3 * SAVED_USD) } },
      { name: "Bo", status: "not-adopted", savedUsd: null },
    ],
    saving: { paidUsd: near(3 * 0.0228), share: { mid: near(0.8) } },
    days: ["02-02", "02-16", "03-01"].map((day) => ({ day: `2026-${day}`, mid: near(SAVED_USD) })),
  });
  const period = { from: "2026-03-01", to: "2026-03-31" };
  expect(await getSavings(context, { period })).toMatchObject({
    changes: [{ verdict: "confirmed", adopters: 1, people: 2 }],
    savedUsd: { mid: near(SAVED_USD) },
    toDateUsd: { mid: near(3 * SAVED_USD) },
  });
  expect((await getSavings(context, { period, filter: { person: ada } })).savedUsd.mid).toEqual(near(SAVED_USD));
  expect((await getSavings(context, { period, filter: { person: bo } })).savedUsd).toBeNull();
  expect((await getSavings(context, { period, filter: { agent: "codex" } })).changes).toEqual([]);
  expect((await getSavings(context, { period: { from: "2026-01-01", to: "2026-01-31" } })).changes).toEqual([]);

  expect(await recordChange(context, TO_SONNET)).toEqual(recorded);
  const again = await recordChange(context, { ...TO_SONNET, day: "2026-01-30" });
  const forBo = await recordChange(context, { ...TO_SONNET, filter: { person: bo } });
  expect(await followed(context, again)).toMatchObject({ saving: null, leftOut: { claimedElsewhere: 3 } });
  expect(await getChange(context, forBo)).toMatchObject({ verdict: "not-adopted", audience: ["Bo"] });
  expect((await listChanges(context, {})).confirmedUsd.mid).toEqual(near(3 * SAVED_USD));
  await deleteChange(context, recorded);
  expect((await followed(context, again)).confirmedUsd.mid).toEqual(near(3 * SAVED_USD));
});

test("a result follows new logs, prices, seats, deletions and its date, and reads only what is new", async () => {
  const { context, ada, later } = await team();
  const recorded = await recordChange(context, TO_SONNET);
  await followed(context, recorded);
  await work(context, "Ada", SONNET, "03-05");
  expect((await listChanges(context, {})).status).toBe("working");
  const run = vi.spyOn(context.threads, "run");
  expect((await followed(context, recorded)).confirmedUsd.mid).toEqual(near(4 * SAVED_USD));
  expect(run.mock.calls.map(([task]) => task)).toEqual(["observePacked", "replayOldPacked"]);
  run.mockRestore();

  await setSeat(context, { personId: ada, agent: "claude-code", monthlyUsd: 100, from: "2026-03-01" });
  expect(await followed(context, recorded)).toMatchObject({
    saving: { seatValueUsd: near(2 * SAVED_USD) },
    confirmedUsd: { mid: near(2 * SAVED_USD) },
  });
  await setDiscount(context, { percent: 50 });
  expect((await followed(context, recorded)).confirmedUsd.mid).toEqual(near(SAVED_USD));
  await deleteTraces(context, { ids: [later[0]] });
  expect((await followed(context, recorded)).confirmedUsd.mid).toEqual(near(SAVED_USD / 2));

  await moveChange(context, { ...recorded, day: "2026-03-03" });
  expect(await getChange(context, recorded)).toMatchObject({ verdict: "pending", confirmedUsd: null });
  expect(await followed(context, recorded)).toMatchObject({ verdict: "already", saving: null, confirmedUsd: null });
});

test("a failure is shown until someone tries again, and bad input names its fault", async () => {
  const context = await quietWorkspace();
  const recorded = await recordChange(context, TO_SONNET);
  await failStanding(context, { subject: "changes", reason: "It broke." });
  expect(await listChanges(context, {})).toMatchObject({ status: "failed", error: "It broke." });
  await refreshStanding(context, { subject: "changes" });
  expect(await followed(context, recorded)).toMatchObject({ status: "ready", error: null, verdict: "no-sign" });

  const refusal = (change) => expect(recordChange(context, { ...TO_SONNET, ...change })).rejects;
  await refusal({ agent: "Cursor" }).toThrow(/Claude Code, Codex/);
  await refusal({ day: "2026-02-30" }).toThrow(/Enter a date/);
  await refusal({ setting: { kind: "compaction", tokens: 150 } }).toThrow(/in tokens, from 10,000/);
  await refusal({ setting: { kind: "other", tag: "short" } }).toThrow(/key=value/);
  await refusal({ setting: { kind: "other" } }).toThrow(/Say what you changed/);
  await refusal({ item: "compaction" }).toThrow(/either/);
  await refusal({ setting: undefined, item: "compaction" }).toThrow(/no longer recommends/);
  await refusal({ filter: { team: recorded.id } }).toThrow(/team does not exist/);
});

test("a visit has the plan worked out for the latest logs, and its items can be recorded and tested", async () => {
  const context = await newWorkspace();
  expect(await getSavingOnOffer(context, {})).toMatchObject({ status: "empty", saving: null });
  const dated = (day) => Buffer.from(chainedLog(`Day ${day}`).toString().replaceAll("2026-01-15", day));
  const ids = await uploadLogs(context, ...["2025-06-01", "2026-01-05", "2026-01-25"].map(dated));
  await expect.poll(async () => (await getSavingOnOffer(context, {})).status, { timeout: 50_000 }).toBe("ready");

  const { plan, ...rest } = await getCurrentPlan(context, {});
  expect(rest).toMatchObject({ traces: 2, period: { from: "2025-10-28", to: "2026-01-25" } });
  expect(plan.baselineUsd).toEqual(near(2 * 0.846));
  expect((await getChangeOptions(context, {})).agents).toEqual(["Claude Code"]);
  const { items } = plan.agents[0].choices.balanced;
  const [tested, moved] = [items.find(({ tier }) => tier === 3), items.find(({ id }) => id === "smaller-model")];
  expect(moved.traces[0].name).toMatch(/^Day 2026/);
  const change = await recordChange(context, { agent: "Claude Code", item: moved.id, day: "2026-02-01" });
  expect(await getChange(context, change)).toMatchObject({
    setting: { kind: "model", model: "claude-haiku-5-5", subagents: false },
    predicted: { low: moved.saving.share.low },
  });
  const { origin } = await draftTest(context, { from: { agent: "Claude Code", itemId: tested.id } });
  expect(origin).toMatchObject({ spec: tested.spec, path: "/plan?choice=balanced" });

  await deleteTraces(context, { ids });
  expect(await getCurrentPlan(context, {})).toMatchObject({ status: "empty", plan: null });
});

test("one new trace does not hide a team's older logs from the plan", async () => {
  const context = await quietWorkspace();
  await work(context, "Ada", SONNET, "01-05", "01-12", "11-02");
  await workOnStanding(context, { subject: "plan", signal });
  expect(await getCurrentPlan(context, {})).toMatchObject({ traces: 3, period: { from: "2026-01-05" } });
});
