import { sql } from "drizzle-orm";
import { z } from "zod";
import type { changes } from "@/db/schema/changes";
import { traceTotals } from "@/db/schema/totals";
import { dayIn } from "@/lib/engine/calendar";
import { groupBy } from "@/lib/engine/lists";
import { sumSpreads } from "@/lib/engine/plan/changes/follow";
import { methodOf } from "@/lib/engine/plan/changes/registry";
import { dayInput } from "@/lib/reports/inputs";
import { found } from "../error";
import { own } from "../own";
import { plannedAs } from "../plans/agent-of";
import { hasOnlySamples } from "../plans/standing";
import { byId, defineService, type Scope } from "../service";
import { keepCurrent } from "../standing";
import { hasTraces, isOfKind, knownSum } from "../trace-totals";
import { ownersOf } from "../traces/owners";
import { timeZoneOf } from "../workspaces/time-zone";
import { savedByDay, savingsIn, totalOf } from "./savings";
import { allChanges, standingChanges } from "./standing";

type Row = typeof changes.$inferSelect;

async function describer(scope: Scope, generated: boolean) {
  const names = new Map(Object.values(await ownersOf(scope)).flatMap((rows) => rows.map(({ id, name }) => [id, name])));
  const saved = await savedByDay(scope, { generated });
  const describe = ({ id, title, agent, day, setting, filter, item, predicted, result }: Row) => {
    const days = saved.flatMap(({ changeId, ...total }) => (changeId === id ? total : []));
    const people = (result?.people ?? []).map((one) => ({ ...one, name: names.get(one.personId ?? "") ?? null }));
    return {
      ...{ id, title, agent, day, setting, filter, item, predicted, generated, days },
      /** What its filter names, in words. */
      audience: Object.entries(filter).map(
        ([key, value]) => names.get(value) ?? (key === "tag" ? value : `one ${key}`),
      ),
      method: methodOf({ agent, setting }),
      verdict: result?.verdict ?? "pending",
      people: people.sort((a, b) => (a.name ?? "").localeCompare(b.name ?? "")),
      ...{ saving: result?.saving ?? null, leftOut: result?.leftOut ?? null, bill: result?.bill ?? null },
      confirmedUsd: totalOf(days),
    };
  };
  return { saved, describe };
}

export type ChangeView = ReturnType<Awaited<ReturnType<typeof describer>>["describe"]>;
export type ChangeList = Awaited<ReturnType<typeof listChanges>>;

/** Newest first, with the running total of what they are confirmed to have saved in cash. */
export const listChanges = defineService({
  role: "viewer",
  async run(context) {
    const state = await keepCurrent(context, standingChanges);
    const generated = await hasOnlySamples(context);
    const { saved, describe } = await describer(context, generated);
    return {
      ...{ ...state, generated, changes: (await allChanges(context, generated)).map(describe) },
      confirmedUsd: totalOf(saved),
      days: Array.from(
        groupBy(saved, ({ day }) => day),
        ([day, parts]) => ({ day, ...sumSpreads(parts) }),
      ),
    };
  },
});

export const getChange = defineService({
  role: "viewer",
  input: byId,
  async run(context, { id }) {
    const row = found(
      (await allChanges(context)).filter((change) => change.id === id),
      "change",
    );
    const state = await keepCurrent(context, standingChanges);
    return { ...state, ...(await describer(context, row.generated)).describe(row) };
  },
});

const text = z.string().max(2_000).optional();

/** What a review's period holds of the changes. */
export const getSavings = defineService({
  role: "viewer",
  input: z.object({
    period: z.object({ from: dayInput, to: dayInput }),
    generated: z.boolean().optional(),
    filter: z.object({ agent: text, person: text, team: text, project: text, tag: text }).optional(),
  }),
  run: async (context, asked) => ({
    ...(await keepCurrent(context, standingChanges)),
    ...(await savingsIn(context, asked)),
  }),
});

export type ChangeOptions = Awaited<ReturnType<typeof getChangeOptions>>;

/** What the form for a change offers. The agents are those of the logs, the most used first. */
export const getChangeOptions = defineService({
  role: "viewer",
  async run(context) {
    const [model, writtenBy] = [
      sql<string | null>`${traceTotals.models} ->> 0`,
      sql<string | null>`${traceTotals.tags} ->> 'agent'`,
    ];
    const generated = await hasOnlySamples(context);
    const used = await own(context, traceTotals)
      .select({ agent: traceTotals.format, model, writtenBy }, isOfKind(generated))
      .groupBy(sql`1, 2, 3`)
      .having(hasTraces)
      .orderBy(sql`${knownSum(traceTotals.count, traceTotals.costUsd)} desc nulls last`);
    const agents = used.map(({ agent, model, writtenBy }) =>
      plannedAs({ agent, models: model ? [model] : [], tags: writtenBy ? { agent: writtenBy } : {} }),
    );
    return {
      ...(await ownersOf(context, generated)),
      agents: [...new Set(agents)],
      models: [...new Set(used.flatMap((use) => use.model ?? []))],
      today: dayIn(Date.now(), await timeZoneOf(context)),
    };
  },
});
