import { expect } from "@playwright/test";
import { costExport } from "../invoices";
import { billedLog } from "../logs";
import { finish, uploadThrough } from "./sharing";

const JANUARY = { from: "2026-01-01", to: "2026-01-31" };

/** Uses every route of a team's month, in a workspace whose January cost `usd`. */
export async function tryMonthRoutes(api, usd: number) {
  const json = async (...request) => (await api(...request)).json();
  const remove = async (path: string) => expect((await api("DELETE", path)).status).toBe(204);

  await api("POST", "/sync", { machineId: "a-machine-of-ours", machine: "desk", figuresOnly: false, revision: 1 });
  await api("GET", "/sync?machine=a-machine-of-ours");
  expect((await json("GET", "/spend?month=2026-01")).total.costUsd).toBeCloseTo(usd, 9);
  await api("GET", "/spend/day?day=2026-01-15");
  expect(await (await api("GET", "/spend/export?month=2026-01")).text()).toContain("2026-01-15");

  const invoice = await json("POST", "/invoices?name=january.csv", costExport([15, 1]));
  expect((await json("GET", "/invoices")).data).toMatchObject([{ id: invoice.id }]);
  await api("GET", "/invoices/explained?month=2026-01");
  await remove(`/invoices/${invoice.id}`);

  const review = `/reviews/${(await finish(api, "/reviews", JANUARY)).id}`;
  expect((await json("GET", "/reviews")).data).toHaveLength(1);
  await api("GET", `${review}/export?format=markdown`);
  for (const verb of ["refresh", "cancel"]) await api("POST", `${review}/${verb}`);
  await remove(review);
  const repeating = await json("POST", "/repeating-reviews", { every: "month" });
  expect((await json("GET", "/repeating-reviews")).data).toMatchObject([{ id: repeating.id }]);
  await remove(`/repeating-reviews/${repeating.id}`);

  await api("GET", "/plan");
  const setting = { agent: "Claude Code", setting: { kind: "compaction", tokens: 150_000 }, day: JANUARY.from };
  const change = `/changes/${(await json("POST", "/changes", setting)).id}`;
  expect((await json("PATCH", change, { day: JANUARY.to })).day).toBe(JANUARY.to);
  for (const path of [change, "/changes"]) await api("GET", path);
  await remove(change);

  await uploadThrough(
    api,
    "today.jsonl",
    billedLog("Today", { at: new Date().toISOString(), usage: { output: 400_000 } }),
  );
  await api("GET", "/budgets/choices");
  const budget = `/budgets/${(await json("POST", "/budgets", { monthlyUsd: 50 })).id}`;
  await api("PATCH", budget, { monthlyUsd: 5 });
  expect((await json("GET", "/budgets")).data).toEqual([await json("GET", budget)]);
  const alerts = async () => (await json("GET", "/alerts?kind=threshold")).data;
  await expect.poll(alerts, { timeout: 90_000 }).toHaveLength(1);
  await api("POST", `/alerts/${(await alerts())[0].id}/dismiss`);
  await api("PATCH", "/alerts/rules", { quietDays: 3 });
  expect((await json("GET", "/alerts/rules")).quietDays).toBe(3);
  await remove(budget);
}
