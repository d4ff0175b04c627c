import { expect, test } from "vitest";
import { caveatsOf, describeRunRate, describeSaved } from "@/lib/reports/review/summary";
import { getChange } from "@/lib/server/services/changes/list";
import { recordChange } from "@/lib/server/services/changes/record";
import { listPeople } from "@/lib/server/services/people/list";
import { exportReport, previewShare } from "@/lib/server/services/reports/sections";
import { getReview } from "@/lib/server/services/reviews/get";
import { startReview } from "@/lib/server/services/reviews/start";
import { createShare } from "@/lib/server/services/shares/create";
import { openShare } from "@/lib/server/services/shares/open";
import { setSeat } from "@/lib/server/services/spend/seats";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { claudeLog } from "../logs";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const near = (value) => expect.closeTo(value, 8);
const slowly = { timeout: 50_000 };

/** Four calls cost this on Sonnet 4.5. */
const LOG_USD = 0.0228;
const [OPUS, SONNET] = ["claude-opus-4-5", "claude-sonnet-4-5"];

async function work(context, person, model, ...days) {
  for (const day of days) {
    const bytes = claudeLog({ title: `${person} ${day}`, model, day: `2026-${day}` });
    await uploadFile(context, { name: "log.jsonl", bytes, origin: { person } });
  }
}

async function february(context) {
  const { id } = await startReview(context, { from: "2026-02-01", to: "2026-02-28" });
  await expect.poll(async () => (await getReview(context, { id })).status, slowly).toBe("done");
  return id;
}

test("a review's link holds the note, the run rate of cash, the seats and what was saved, and names nobody", async () => {
  const context = await newWorkspace();
  await work(context, "Adaline", OPUS, "01-05", "01-12", "01-19");
  await work(context, "Adaline", SONNET, "02-08", "02-15", "02-22", "02-28", "03-10");
  await work(context, "Bodhi", SONNET, "02-10");
  const people = await listPeople(context, {});
  const personId = people.find(({ name }) => name === "Bodhi").id;
  await setSeat(context, { personId, agent: "claude-code", monthlyUsd: 100, from: "2026-02-15" });
  await work(context, "Bodhi", SONNET, "02-20");
  const change = await recordChange(context, {
    ...{ agent: "Claude Code", day: "2026-02-01", title: "Adaline tries Sonnet" },
    setting: { kind: "model", model: SONNET },
    filter: { person: people.find(({ name }) => name === "Adaline").id },
  });
  await expect.poll(async () => (await getChange(context, change)).verdict, slowly).toBe("confirmed");
  const { days } = await getChange(context, change);
  expect(days.map(({ day }) => day.slice(5))).toEqual(["02-08", "02-15", "02-22", "02-28", "03-10"]);
  const savedUsd = days.slice(0, 4).reduce((sum, { mid }) => sum + mid, 0);
  const id = await february(context);

  const { digest } = await previewShare(context, { id });
  const link = { id, digest, title: "February", days: null };
  await expect(createShare(context, { ...link, note: "x".repeat(601) })).rejects.toThrow("600 characters");
  const { token } = await createShare(context, { ...link, note: " As agreed.\r\n\r\n<b>Thanks</b> " });
  const { snapshot } = await openShare(context.db, token);
  expect(snapshot).toMatchObject({
    note: "As agreed.\n<b>Thanks</b>",
    report: {
      spendUsd: near(6 * LOG_USD),
      // Five logs in 28 days were paid by the token. The seat was held for half of the month.
      cash: {
        seatValueUsd: near(LOG_USD),
        seatFeesUsd: near(50),
        runRate: { monthlyUsd: near(((5 * LOG_USD) / 28) * 30.4375) },
      },
    },
    summary: {
      savings: { savedUsd: { mid: near(savedUsd) }, changes: [{ title: "The team’s own change 1" }] },
    },
  });
  expect(describeRunRate(snapshot.report)).toBe("The run rate is about $0.12 a month, plus $100 for seats");
  expect(caveatsOf(snapshot.report).at(-1)).toContain("The seats cost $50.00, which the total lacks.");

  const named = (value) => [...new Set(JSON.stringify(value).match(/Adaline tries|Adaline|Bodhi|parser/g))].sort();
  const linked = async (...extras) => named((await previewShare(context, { id, extras })).snapshot);
  expect(await linked("appendix", "rates", "models")).toEqual([]);
  expect(await linked("projects")).toEqual(["parser"]);
  expect(await linked("people")).toEqual(["Adaline", "Bodhi"]);
  expect(await linked("changes")).toEqual(["Adaline tries"]);

  const exported = async (...extras) => {
    const { summary } = await exportReport(context, { id, extras });
    return summary.filter(({ section }) => section === "person").map(({ name }) => name);
  };
  expect(await exported()).toEqual(["Person 1", "Person 2"]);
  expect(await exported("people")).toEqual(["Adaline", "Bodhi"]);
});

test("logs that stop early give no run rate, and no change gives no saving", async () => {
  const context = await newWorkspace();
  await work(context, "Adaline", SONNET, "02-01", "02-05", "02-10");
  const { snapshot } = await previewShare(context, { id: await february(context) });
  expect(snapshot.report.cash.runRate).toMatchObject({
    monthlyUsd: null,
    whyNone: "No calls are logged after Feb 10, 2026, so there is no run rate.",
  });
  expect(describeSaved(snapshot.summary.savings)).toContain("no saving is claimed");
});
