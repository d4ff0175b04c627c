import { expect, test } from "vitest";
import { listChanges } from "@/lib/server/services/changes/list";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { getOverview } from "@/lib/server/services/overview/get";
import { samplePeriod } from "@/lib/server/services/overview/periods";
import { listPeople } from "@/lib/server/services/people/list";
import { listReports } from "@/lib/server/services/reports/list";
import { deleteSamples } from "@/lib/server/services/samples/delete";
import { loadSamples } from "@/lib/server/services/samples/load";
import { listTraces } from "@/lib/server/services/traces/list";
import { ownersOf } from "@/lib/server/services/traces/owners";
import { claudeLog } from "../logs";
import { uploadLogs, whenEnded } from "./comparing";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const namesOf = (rows: { name: string }[]) => rows.map(({ name }) => name).sort();

test("samples have a run rate, people and a confirmed saving, stay apart from real traces and go in one call", async () => {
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
  expect((await listReports(context, { kind: "comparison" })).rows).toEqual([]);
  expect((await ownersOf(context)).people).toEqual(uploader);
}, 240_000);

test.each([
  ["2026-03-20", { from: "2026-02-16", to: "2026-03-19" }, { from: "2026-03-01", to: "2026-03-20" }],
  ["2026-03-04", { from: "2026-01-29", to: "2026-03-03" }, { from: "2026-01-29", to: "2026-03-03" }],
  ["2026-06-20", { from: "2026-01-29", to: "2026-03-03" }, { from: "2026-01-29", to: "2026-03-03" }],
])("on %s, sample data opens on a period that has enough of it", (today, logged, period) => {
  expect(samplePeriod(today, logged)).toEqual(period);
});
