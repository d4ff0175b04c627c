// What the totals must say, added up here from each trace's own rows.
import { eq } from "drizzle-orm";
import { expect } from "vitest";
import { people, seats } from "@/db/schema/people";
import { traceSpend } from "@/db/schema/spend";
import { traces } from "@/db/schema/traces";
import { COUNTED, sumBilled } from "@/lib/engine/billing/buckets";
import { dayIn } from "@/lib/engine/calendar";
import { groupBy } from "@/lib/engine/lists";
import { sumKnown } from "@/lib/engine/trace/usage";
import { listPeople } from "@/lib/server/services/people/list";
import { tracesByModel } from "@/lib/server/services/prices/list";
import { listProjects } from "@/lib/server/services/projects/list";
import { tagKeysOf } from "@/lib/server/services/spend/get";
import { readCells } from "@/lib/server/services/spend/rows";
import { listTraces } from "@/lib/server/services/traces/list";
import { ownersOf } from "@/lib/server/services/traces/owners";
import { timeZoneOf } from "@/lib/server/services/workspaces/time-zone";

export const rowsIn = ({ db, workspaceId }, table) => db.select().from(table).where(eq(table.workspaceId, workspaceId));

const near = (value) => (value === null ? null : expect.closeTo(value, 9));
const distinct = (values) => [...new Set(values)].sort();
const lastOf = (own) => own.flatMap(({ endedAt }) => endedAt ?? []).sort((a, b) => b - a)[0] ?? null;
const counts = (values) => new Map([...groupBy(values, (value) => value)].map(([key, all]) => [key, all.length]));

/** Each trace with its keys, under the names that filters and groupings use. */
async function tracesIn(context) {
  const teams = new Map((await rowsIn(context, people)).map(({ id, teamId }) => [id, teamId]));
  return (await rowsIn(context, traces)).map((trace) => ({
    ...{ ...trace, agent: trace.format, folder: trace.project, project: trace.projectId },
    ...{ person: trace.personId, team: teams.get(trace.personId) ?? null },
  }));
}

function matches(row, { tag, project, generated: _, ...others }) {
  const [key, value] = tag?.split("=") ?? [];
  return (
    (!tag || row.tags[key] === value) &&
    (!project || [row.project ?? "none", row.folder].includes(project)) &&
    Object.entries(others).every(([name, wanted]) => (row[name] ?? "none") === wanted)
  );
}

export async function expectSpend(context, readings) {
  const byId = new Map((await tracesIn(context)).map((trace) => [trace.id, trace]));
  const [buckets, held] = [await rowsIn(context, traceSpend), await rowsIn(context, seats)];
  for (const reading of readings) {
    const { period, filter = {}, tagKey, by } = reading;
    const timeZone = period?.timeZone ?? (await timeZoneOf(context));
    const parts = buckets.flatMap((bucket) => {
      const row = { ...byId.get(bucket.traceId), ...bucket };
      const day = row.at && dayIn(row.at.getTime(), timeZone);
      const isInPeriod = period ? day && period.from <= day && day <= period.to : !day;
      if (!isInPeriod || row.generated !== (filter.generated ?? false) || !matches(row, filter)) return [];
      const covers = ({ personId, agent, from, until }) =>
        personId === row.person && agent === row.agent && (day ? from <= day && day <= (until ?? day) : !until);
      return { ...row, day, tag: row.tags[tagKey] ?? null, isOnSeat: !row.generated && held.some(covers) };
    });
    const keyOf = (row) => JSON.stringify([row.isOnSeat, ...by.map((key) => row[key])]);
    const figuresOf = (billed, as) => [...COUNTED, "costUsd"].map((name) => as(billed[name]));
    const expected = [...groupBy(parts, keyOf)].map(([key, all]) => [key, figuresOf(sumBilled(all), near)]);
    const read = (await readCells(context, reading)).map((cell) => [keyOf(cell), figuresOf(cell, (value) => value)]);
    const inOrder = (rows) => rows.sort(([a], [b]) => a.localeCompare(b));
    expect(inOrder(read), `${timeZone} ${JSON.stringify(reading)}`).toEqual(inOrder(expected));
  }
}

export async function expectLists(context, filters = [{}]) {
  const all = await tracesIn(context);
  for (const { agent, model: _, ...filter } of filters) {
    const listed = all.filter((trace) => matches(trace, { ...filter, ...(agent && { agent }) }));
    const real = listed.filter(({ generated }) => !generated);
    const known = (name) => near(sumKnown(real.map((trace) => trace[name])));
    const part = (name) => known(name) ?? 0;
    const { totals, formats } = await listTraces(context, { ...filter, format: agent });
    expect(totals, JSON.stringify(filter)).toEqual({
      ...{ matching: listed.length, generated: listed.length - real.length, unpricedCalls: part("unpricedCalls") },
      withoutUsage: real.filter(({ inputTokens }) => inputTokens === null).length,
      unpriced: real.filter(({ costUsd, unpricedCalls }) => costUsd === null || unpricedCalls > 0).length,
      apart: { calls: part("apartCalls"), usd: part("apartUsd") },
      undercount: { calls: part("undercountCalls"), usd: part("undercountUsd") },
      ...{ costUsd: known("costUsd"), calls: known("calls"), inputTokens: known("inputTokens") },
      ...{ cacheReadTokens: known("cacheReadTokens"), outputTokens: known("outputTokens") },
    });
    expect(formats.sort()).toEqual(distinct(all.map(({ format }) => format)));
  }

  const real = all.filter(({ generated }) => !generated);
  expect(await tracesByModel(context)).toEqual(counts(all.flatMap(({ models }) => models)));
  const keys = distinct(real.flatMap(({ tags }) => Object.keys(tags))).filter((key) => key !== "experiment-id");
  expect((await tagKeysOf(context, false)).sort()).toEqual(keys);
  const { projects } = await ownersOf(context);
  expect(projects.map(({ id }) => id).sort()).toEqual(distinct(all.flatMap(({ project }) => project ?? [])));
  const used = Array.from(
    groupBy(real, ({ project }) => project),
    ([id, own]) => {
      const valuesOf = (key) => distinct(own.flatMap((trace) => trace[key] ?? []));
      return {
        id,
        traces: own.length,
        lastAt: lastOf(own),
        folders: valuesOf("folder"),
        repositories: valuesOf("repository"),
      };
    },
  );
  const byId = (rows) => rows.filter(({ id }) => id).sort((a, b) => a.id.localeCompare(b.id));
  expect(byId(await listProjects(context, {}))).toMatchObject(byId(used));
  for (const { id, agents } of await listPeople(context, {})) {
    const theirs = groupBy(
      real.filter(({ person }) => person === id),
      ({ agent }) => agent,
    );
    const expected = [...theirs].map(([agent, own]) => ({
      agent,
      traces: own.length,
      lastAt: lastOf(own),
      plan: null,
    }));
    expect(agents).toEqual(expected.sort((a, b) => a.agent.localeCompare(b.agent)));
  }
}
