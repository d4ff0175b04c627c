import { inArray } from "drizzle-orm";
import { z } from "zod";
import { invoices } from "@/db/schema/invoices";
import { compareInvoice } from "@/lib/engine/billing/invoice/compare";
import { daysInUse } from "@/lib/engine/billing/invoice/coverage";
import { billedBy } from "@/lib/engine/billing/invoice/models";
import { checkPrices, type PricedLine, priceLine } from "@/lib/engine/billing/invoice/price";
import { type PriceBook, priceBook } from "@/lib/engine/billing/price-book";
import { dayOf, daysOf, monthOf, type Period } from "@/lib/engine/calendar";
import { groupBy } from "@/lib/engine/lists";
import { ratio, sumFields, sumOf } from "@/lib/engine/stats/basics";
import { own } from "../own";
import { workspacePricing } from "../prices/pricing";
import { defineService, type Scope } from "../service";
import { readQuery } from "../spend/query";
import { amountOf, type Cell, readCells } from "../spend/rows";
import { spendQuery } from "../spend/types";
import { exportsOf, type InvoiceExport } from "./exports";

export const invoiceQuery = z.object({
  month: spendQuery.shape.month.describe("As YYYY-MM. Without it or `from`, the last month that an export covers."),
  from: spendQuery.shape.from.describe("The first day, in UTC."),
  to: spendQuery.shape.to,
  provider: z.string().optional().describe("Only this provider."),
  group: z.string().optional().describe("Only the charges of this workspace or project at the provider."),
});

export type InvoiceReport = Awaited<ReturnType<typeof getInvoice>>;
export type ProviderMatch = InvoiceReport["providers"][number];

interface Setting {
  period: Period;
  group?: string;
  prices: PriceBook;
  cells: Cell<"day" | "model">[];
}

const usdOf = (lines: PricedLine[]) => sumOf(lines, ({ usd }) => usd ?? 0);
const distinct = (values: (string | null)[]) => [...new Set(values.filter((value) => value !== null))].sort();

async function readInUse(scope: Scope, exports: InvoiceExport[], { period, prices }: Setting) {
  const used = [...daysInUse(exports, period)].filter(([, days]) => days.size > 0);
  const ids = used.map(([{ id }]) => id);
  const rows = await own(scope, invoices).select({ id: invoices.id, lines: invoices.lines }, inArray(invoices.id, ids));
  return used.map(([one, days]) => {
    const lines = rows.find(({ id }) => id === one.id)?.lines.filter(({ day }) => days.has(day)) ?? [];
    return { ...one, days, lines: lines.map((line) => priceLine(line, prices)) };
  });
}

/** Both kinds of export must be of the same organizations for their totals to tell of prices. */
async function priceCheckOf(scope: Scope, exports: InvoiceExport[], setting: Setting) {
  const checks = [];
  for (const own of groupBy(exports, ({ organization }) => organization.toLowerCase()).values()) {
    const linesOf = async (kind: InvoiceExport["kind"]) =>
      (
        await readInUse(
          scope,
          own.filter((one) => one.kind === kind),
          setting,
        )
      ).flatMap(({ lines }) => lines);
    const counted = await linesOf("usage");
    const check = counted.length > 0 && checkPrices(await linesOf("cost"), counted);
    if (check) checks.push(check);
  }
  return checks.length > 0 ? sumFields(checks, "chargedUsd", "pricedUsd") : null;
}

async function matchProvider(scope: Scope, provider: string, exports: InvoiceExport[], setting: Setting) {
  const used = await readInUse(scope, exports, setting);
  const all = used.flatMap(({ lines }) => lines);
  const chosen = all.filter(({ group }) => !setting.group || group === setting.group);
  const lines = chosen.filter(({ usd }) => usd !== null && usd > 0);
  const covered = new Set(used.flatMap(({ days }) => [...days]));
  const isBilled = billedBy(provider, distinct(all.map(({ model }) => model)));
  const models = new Set([...new Set(setting.cells.map(({ model }) => model))].filter(isBilled));
  const ofProvider = setting.cells.filter(({ model }) => models.has(model));
  const cells = ofProvider.filter(({ day }) => covered.has(day ?? ""));
  const cash = cells.filter(({ isOnSeat }) => !isOnSeat);
  const listed = lines.filter(({ listUsd }) => listUsd);
  const paidShare = ratio(
    usdOf(listed),
    sumOf(listed, ({ listUsd = 0 }) => listUsd),
  );
  const kinds = distinct(used.map(({ kind }) => kind));
  return {
    provider,
    basis: kinds.length > 1 ? ("mixed" as const) : (used[0]?.kind ?? "cost"),
    ...compareInvoice([...covered].sort(), lines, cash),
    groups: distinct(all.map(({ group }) => group)),
    keys: Array.from(groupBy(lines, ({ group, key }) => JSON.stringify([group, key])).values(), (own) => ({
      ...{ group: own[0]?.group ?? null, key: own[0]?.key ?? null, invoiceUsd: usdOf(own) },
    })).sort((a, b) => b.invoiceUsd - a.invoiceUsd),
    priceCheck: await priceCheckOf(scope, exports, setting),
    discount: paidShare === null ? null : 1 - paidShare,
    undercountUsd: amountOf(cash).undercountUsd,
    mayLackLongContext: lines.some(({ mayBeLong }) => mayBeLong),
    partialDays: distinct(used.map(({ createdAt, days }) => (days.has(dayOf(+createdAt)) ? dayOf(+createdAt) : null))),
    apart: {
      seatValueUsd: amountOf(cells).seatValueUsd,
      uncoveredUsd: amountOf(ofProvider.filter(({ day }) => !covered.has(day ?? ""))).cashUsd,
      creditsUsd: Math.abs(usdOf(chosen.filter(({ usd }) => usd !== null && usd < 0))),
      unpricedModels: distinct(chosen.map(({ usd, model }) => (usd === null ? (model ?? "an unnamed model") : null))),
    },
  };
}

/** How much of each provider's charges the logs explain. Days are UTC days, whatever the workspace's time zone. */
export const getInvoice = defineService({
  role: "viewer",
  input: invoiceQuery.extend({ generated: z.boolean().optional() }),
  async run(context, { provider, group, generated, ...asked }) {
    const exports = (await exportsOf(context, generated)).filter((one) => !provider || one.provider === provider);
    const months = distinct(exports.flatMap((one) => daysOf(one).map(monthOf))).reverse();
    const { period } = await readQuery(context, asked.month || asked.from || asked.to ? asked : { month: months[0] });
    const inPeriod = exports.filter(({ from, to }) => from <= period.to && period.from <= to);
    const pricing = await workspacePricing(context);
    const cells =
      inPeriod.length > 0
        ? await readCells(context, {
            period: { ...period, timeZone: "UTC" },
            filter: { generated },
            by: ["day", "model"],
          })
        : [];
    const setting = { period, group, cells, prices: priceBook(pricing) };
    const providers = [];
    for (const [name, own] of groupBy(inPeriod, ({ provider }) => provider))
      providers.push(await matchProvider(context, name, own, setting));
    providers.sort((a, b) => b.total.invoiceUsd - a.total.invoiceUsd);
    return { period, months, workspaceDiscount: pricing.discount, providers };
  },
});
