import { expect, test } from "vitest";
import { getInvoice } from "@/lib/server/services/invoices/compare";
import { deleteInvoice, listInvoices, loadInvoice } from "@/lib/server/services/invoices/exports";
import { listPeople } from "@/lib/server/services/people/list";
import { setSeat } from "@/lib/server/services/spend/seats";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { setTimeZone } from "@/lib/server/services/workspaces/time-zone";
import { ANTHROPIC_USAGE, costExport } from "../invoices";
import { claudeLog } from "../logs";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const near = (value) => expect.closeTo(value, 9);
const matchOf = async (context, query = {}) => (await getInvoice(context, query)).providers[0];

/** Four calls just after midnight UTC on January 15: 4,000 tokens written, 6,000 read and 400 of output. */
const LOG_USD = 0.0228;

test("the logs are compared in UTC days, without other providers' calls, sample data or seats", async () => {
  const context = await newWorkspace();
  await setTimeZone(context, { timeZone: "America/Los_Angeles" });
  await uploadFile(context, { name: "a.jsonl", bytes: claudeLog() });
  await uploadFile(context, { name: "b.jsonl", bytes: claudeLog({ title: "Other", model: "gpt-5" }) });
  await uploadFile(context, { name: "c.jsonl", bytes: claudeLog({ title: "Sample" }), generated: true });
  await loadInvoice(context, { bytes: costExport([14, 0.5], [15, 0.03], [15, 2, "Shop"], [15, -0.25]) });

  const whole = await matchOf(context);
  expect(whole.total).toMatchObject({ invoiceUsd: near(2.53), loggedUsd: near(LOG_USD), unbilledUsd: 0 });
  expect(whole.days.map(({ day, explainedUsd }) => [day, explainedUsd])).toEqual([
    ["2026-01-14", 0],
    ["2026-01-15", near(LOG_USD)],
  ]);
  expect(whole.apart.creditsUsd).toBe(0.25);
  expect((await matchOf(context, { from: "2026-01-15", group: "Default" })).total.share).toEqual(near(0.76));
  expect((await getInvoice(context, { month: "2026-02" })).providers).toEqual([]);

  const [person] = await listPeople(context, {});
  await setSeat(context, { personId: person.id, agent: "claude-code", monthlyUsd: 100, from: "2026-01-01" });
  expect(await matchOf(context)).toMatchObject({ total: { loggedUsd: 0 }, apart: { seatValueUsd: near(LOG_USD) } });
});

test("a newer export replaces the days that it shares, until it is deleted, and organizations add up", async () => {
  const context = await newWorkspace();
  const invoiceUsd = async () => (await matchOf(context)).total.invoiceUsd;
  await loadInvoice(context, { bytes: costExport([14, 1], [15, 2], [16, 4]) });
  await loadInvoice(context, { bytes: costExport([14, 1], [15, 2], [16, 4]) });
  const { id } = await loadInvoice(context, { bytes: costExport([15, 10], [17, 20]) });
  expect(await invoiceUsd()).toBe(31);
  expect((await listInvoices(context, {})).map(({ replacedDays }) => replacedDays)).toEqual([0, 2]);
  await deleteInvoice(context, { id });
  expect(await invoiceUsd()).toBe(7);
  await loadInvoice(context, { bytes: costExport([15, 100]), organization: "Research" });
  expect(await invoiceUsd()).toBe(107);
});

test("a usage export is valued at the workspace's prices, and beside a cost export it checks them", async () => {
  const context = await newWorkspace();
  await uploadFile(context, { name: "a.jsonl", bytes: claudeLog() });
  const tokens = "2026-01-15,claude-sonnet-4-5-20250929,ada,Default,standard,≤ 200k,0,4000,0,6000,400,0";
  const usage = { bytes: Buffer.from(`${ANTHROPIC_USAGE}\n${tokens}`) };
  await loadInvoice(context, usage);
  expect(await matchOf(context)).toMatchObject({
    basis: "usage",
    total: { invoiceUsd: near(LOG_USD), share: near(1) },
  });
  await loadInvoice(context, { bytes: costExport([15, 0.02]) });
  await loadInvoice(context, usage);
  expect(await matchOf(context)).toMatchObject({
    ...{ basis: "cost", total: { invoiceUsd: 0.02, unbilledUsd: near(0.0028) } },
    priceCheck: { chargedUsd: 0.02, pricedUsd: near(LOG_USD) },
  });
});

test("a table of one's own needs its provider's name, and a key in it is masked", async () => {
  const context = await newWorkspace();
  const key = `sk-ant-api03-${"aB3x".repeat(20)}`;
  const table = { name: "own.csv", bytes: Buffer.from(`date,cost,api_key\n2026-01-15,5,${key}`) };
  await expect(loadInvoice(context, table)).rejects.toThrow("own.csv: It does not say who bills it.");
  expect(await loadInvoice(context, { ...table, provider: "anthropic" })).toMatchObject({ provider: "Anthropic" });
  expect(JSON.stringify(await matchOf(context))).not.toContain("aB3xaB3x");
});
