import { expect, test } from "vitest";
import { checkBudgets } from "@/lib/server/services/alerts/checks/budgets";
import { openExperimentReport } from "@/lib/server/services/arm-comparisons/experiment";
import { getArmComparison } from "@/lib/server/services/arm-comparisons/get";
import { listTests } from "@/lib/server/services/arm-comparisons/list-tests";
import { createBudget, updateBudget } from "@/lib/server/services/budgets/change";
import { listBudgets } from "@/lib/server/services/budgets/list";
import { listChanges } from "@/lib/server/services/changes/list";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { relayRequest } from "@/lib/server/services/gateway/relay";
import { getInvoice } from "@/lib/server/services/invoices/compare";
import { listInvoices } from "@/lib/server/services/invoices/exports";
import { getOverview } from "@/lib/server/services/overview/get";
import { samplePeriod } from "@/lib/server/services/overview/periods";
import { listPeople } from "@/lib/server/services/people/list";
import { listReports } from "@/lib/server/services/reports/list";
import { deleteSamples } from "@/lib/server/services/samples/delete";
import { showsSampleBills } from "@/lib/server/services/samples/find";
import { loadSamples } from "@/lib/server/services/samples/load";
import { listTraces } from "@/lib/server/services/traces/list";
import { ownersOf } from "@/lib/server/services/traces/owners";
import { momentOf } from "@/lib/server/services/workspaces/moment";
import { claudeLog } from "../logs";
import { uploadLogs, whenEnded } from "./comparing";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const namesOf = (rows: { name: string }[]) => rows.map(({ name }) => name).sort();

test("samples have a run rate, people, a confirmed saving, a test and bills, stay apart from real traces and go in one call", async () => {
  const context = await newWorkspace();
  expect(await whenEnded(context, await loadSamples(context, {}))).toMatchObject({
    status: "done",
    generated: true,
    report: { calibration: { cacheReadAgreement: null, costError: null } },
  });
  const { months, by, logged } = await getOverview(context, { from: "2026-01-01" });
  expect(months.runRate.status).toBe("ok");
  expect(logged.to < months.today).toBe(true);
  expect(namesOf(by.person)).toEqual([..."ABCD"].map((letter) => `Sample developer ${letter}`));
  expect(namesOf(await listPeople(context, {}))).toEqual(["Tester"]);

  await expect.poll(async () => (await listChanges(context, {})).status, { timeout: 100_000 }).toBe("ready");
  const [change] = (await listChanges(context, {})).changes;
  expect(change.verdict).toBe("confirmed");
  expect(change.people.map(({ name, status }) => `${name.at(-1)} ${status}`).sort()).toEqual([
    "A adopted",
    "B adopted",
    "C not-adopted",
  ]);

  const [sampleTest] = (await listTests(context, {})).rows;
  expect(sampleTest).toMatchObject({ generated: true, status: "ended", conversations: 48 });
  expect(sampleTest.realised.interval.high).toBeLessThan(0);
  const arms = await openExperimentReport(context, sampleTest);
  await expect.poll(async () => (await getArmComparison(context, arms)).status, { timeout: 60_000 }).toBe("done");
  const { generated, report } = await getArmComparison(context, arms);
  expect([generated, report.sets[1].change.accuracy]).toMatchObject([true, { wins: 1, losses: 1, tasks: 24 }]);
  const request = new Request("http://localhost/", { method: "POST" });
  const json = Buffer.from(JSON.stringify({ model: "gpt-5.4", messages: [{ role: "user", content: "Hello" }] }));
  await expect(
    relayRequest(context, { id: sampleTest.id, path: ["chat", "completions"], request, readJson: async () => json }),
  ).rejects.toMatchObject({ code: "forbidden" });

  const [invoice] = (await getInvoice(context, { ...logged, generated })).providers;
  expect(invoice.total.unbilledUsd).toBeCloseTo(0, 6);
  expect(invoice.causes.flatMap(({ names }) => names)).toEqual(["claude-haiku-4-5", "Web search"]);
  expect([await listInvoices(context, {}), await listBudgets(context, {})]).toEqual([[], []]);
  const [budget] = await listBudgets(context, { generated });
  expect(budget.spentUsd).toBeCloseTo(months.thisMonth.cashUsd, 6);
  await updateBudget(context, { id: budget.id, monthlyUsd: 1 });
  expect(await checkBudgets(context, await momentOf(context, Date.now()), { forecast: true })).toEqual([]);
  expect(await showsSampleBills(context, { of: "budgets", asked: false })).toBe(true);
  const ownBudget = await createBudget(context, { monthlyUsd: 500 });
  expect(await showsSampleBills(context, { of: "budgets", asked: false })).toBe(false);

  const real = await uploadLogs(context, claudeLog());
  const { rows, totals } = await listTraces(context, {});
  expect(totals.costUsd).toBeCloseTo(0.0228, 9);
  await expect(startComparison(context, { traceIds: rows.map(({ id }) => id), specs: ["mask"] })).rejects.toThrow(
    /stay out of real totals/,
  );
  const uploader = (await ownersOf(context, false)).people;
  expect(uploader).toHaveLength(1);

  await deleteSamples(context, {});
  expect((await listTraces(context, {})).rows.map(({ id }) => id)).toEqual(real);
  expect((await listReports(context, {})).rows).toEqual([]);
  expect([await listInvoices(context, { generated }), await listBudgets(context, { generated })]).toEqual([[], []]);
  expect(await listBudgets(context, {})).toMatchObject([ownBudget]);
  expect((await ownersOf(context)).people).toEqual(uploader);
}, 240_000);

test.each([
  ["2026-03-20", { from: "2026-02-16", to: "2026-03-19" }, { from: "2026-03-01", to: "2026-03-20" }],
  ["2026-03-04", { from: "2026-01-29", to: "2026-03-03" }, { from: "2026-01-29", to: "2026-03-03" }],
  ["2026-06-20", { from: "2026-01-29", to: "2026-03-03" }, { from: "2026-01-29", to: "2026-03-03" }],
])("on %s, sample data opens on a period that has enough of it", (today, logged, period) => {
  expect(samplePeriod(today, logged)).toEqual(period);
});
