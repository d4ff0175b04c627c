import { createHash } from "node:crypto";
import { and, eq, gte, lt, ne, sql } from "drizzle-orm";
import { changes, changeTraces } from "@/db/schema/changes";
import { seats } from "@/db/schema/people";
import { traces } from "@/db/schema/traces";
import type { Pricing } from "@/lib/engine/billing/price-book";
import { addDays, dayIn, startOfDay } from "@/lib/engine/calendar";
import type { Unit } from "@/lib/engine/plan/changes/adoption";
import type { Followed } from "@/lib/engine/plan/changes/follow";
import { EPISODE_FORMAT } from "@/lib/engine/trace/episode";
import { own } from "../own";
import { plannedAs } from "../plans/agent-of";
import type { Context, Scope } from "../service";
import { hasTags, ownedBy } from "../traces/filter";
import { readEach } from "../traces/read-each";

/** Raise it when stored results should get a change to how adoption or a saving is worked out. */
export const METHOD = 1;
/** How far back the old setting is looked for. */
const DAYS_BEFORE = 90;

type Row = typeof changes.$inferSelect;

export interface Terms {
  pricing: Pricing;
  priceRevision: number;
  timeZone: string;
  signal: AbortSignal;
}

export const hashOf = (parts: unknown) => createHash("sha256").update(JSON.stringify(parts)).digest("base64url");

async function tracesFor(scope: Scope, { agent, day, filter, generated }: Row, timeZone: string) {
  const { id, versionId, createdAt, startedAt, personId, projectId, models, tags, format } = traces;
  const { tag, ...owners } = filter;
  const listed = await own(scope, traces)
    .select(
      { id, versionId, createdAt, startedAt, personId, projectId, models, tags, agent: format },
      and(eq(traces.generated, generated), ne(format, EPISODE_FORMAT.id), ownedBy(owners), hasTags(tag ? [tag] : [])),
      gte(startedAt, new Date(startOfDay(addDays(day, -DAYS_BEFORE), timeZone))),
      // A clock that ran ahead would stretch the time since the change.
      lt(startedAt, sql`now() + interval '1 day'`),
    )
    .orderBy(startedAt, id);
  return listed.filter((trace) => plannedAs(trace) === agent);
}

/** The trace or the change may have been deleted meanwhile. */
async function keep({ db, workspaceId }: Scope, row: Omit<typeof changeTraces.$inferInsert, "workspaceId">) {
  await db.transaction(async (tx) => {
    const scope = { db: tx, workspaceId };
    const trace = await own(scope, traces).select({ id: traces.id }, row.traceId).for("key share");
    const change = await own(scope, changes).select({ id: changes.id }, row.changeId).for("key share");
    if (trace.length > 0 && change.length > 0)
      await own(scope, changeTraces).put(row, changeTraces.changeId, changeTraces.traceId);
  });
}

/** A change with its traces. Only those that are new, or whose terms have changed, are read. */
export async function withTraces(context: Context, row: Row, terms: Terms): Promise<Followed> {
  const { pricing, priceRevision, timeZone, signal } = terms;
  const change = { agent: row.agent, setting: row.setting };
  const listed = (await tracesFor(context, row, timeZone)).map((trace) => ({
    ...trace,
    key: hashOf([METHOD, change, priceRevision, trace.versionId, trace.tags]),
  }));
  const { traceId, observedKey, observed, replayedKey, replayed } = changeTraces;
  const fields = { traceId, observedKey, observed, replayedKey, replayed };
  const rows = await own(context, changeTraces).select(fields, eq(changeTraces.changeId, row.id));
  const kept = new Map(rows.map((one) => [one.traceId, one]));
  const remember = async (one: (typeof rows)[number]) => {
    kept.set(one.traceId, one);
    await keep(context, { ...one, changeId: row.id });
  };

  const unread = listed.filter(({ id, key }) => kept.get(id)?.observedKey !== key);
  const observations = readEach(context, { listed: unread, pricing }, (packed, { tags }) =>
    context.threads.run("observePacked", { ...packed, change, tags }, { signal }),
  );
  for await (const [{ id, key }, observed] of observations)
    await remember({ traceId: id, observedKey: key, observed, replayedKey: null, replayed: null });

  const held = await own(context, seats).select({
    personId: seats.personId,
    agent: seats.agent,
    from: seats.from,
    until: seats.until,
  });
  const units = listed.flatMap(({ id, key, personId, projectId, agent, startedAt }): Unit[] => {
    const one = kept.get(id);
    if (one?.observedKey !== key || !startedAt) return [];
    const day = dayIn(startedAt.getTime(), timeZone);
    const isOnSeat = held.some(
      (seat) => seat.personId === personId && seat.agent === agent && seat.from <= day && day <= (seat.until ?? day),
    );
    return [{ ...one.observed, id, personId, projectId, isOnSeat, at: startedAt.getTime() }];
  });

  async function replay(wanted: Parameters<Followed["replay"]>[0]) {
    const olds = new Map(wanted.map(({ unit, old }) => [unit.id, old]));
    const keyOf = (id: string) => hashOf([olds.get(id), timeZone]);
    const due = listed.filter(({ id }) => olds.has(id) && kept.get(id)?.replayedKey !== keyOf(id));
    const replays = readEach(context, { listed: due, pricing }, (packed, { id }) =>
      context.threads.run("replayOldPacked", { ...packed, change, old: olds.get(id), timeZone }, { signal }),
    );
    for await (const [{ id }, replayed] of replays) {
      const one = kept.get(id);
      if (one) await remember({ ...one, replayedKey: keyOf(id), replayed });
    }
    return wanted.map(
      ({ unit: { id } }) => (kept.get(id)?.replayedKey === keyOf(id) && kept.get(id)?.replayed) || null,
    );
  }
  return { change, day: row.day, units, replay };
}
