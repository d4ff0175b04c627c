import { and, eq, inArray, lt, sql } from "drizzle-orm";
import { z } from "zod";
import { workspaces } from "@/db/schema/auth";
import { reports } from "@/db/schema/reports";
import { reviewRepeats } from "@/db/schema/reviews";
import { addDays, type Period } from "@/lib/engine/calendar";
import { TITLE_CHARS } from "@/lib/reports/inputs";
import { formatPeriod } from "@/lib/reports/review/period";
import { EVERY, lastWholePeriod, periodAround, REPEAT_NAMES } from "@/lib/reports/review/repeat";
import type { Filter } from "@/lib/reports/review/report";
import { reviewRequest } from "@/lib/reports/review/shape";
import { found, ServiceError } from "../error";
import { own } from "../own";
import { atomically, byId, type Context, defineService } from "../service";
import { readCells } from "../spend/rows";
import { ownersOf } from "../traces/owners";
import { momentOf } from "../workspaces/moment";
import { startReview } from "./start";

const MOST_REPEATS = 50;

const every = z.enum(EVERY, "A review repeats every week or every month.");

export const repeatRequest = reviewRequest.pick({ title: true, filter: true, tagKey: true }).extend({ every });

/** Its first review is of the week or month that is under way. The same one asked for twice is kept once. */
export const repeatReview = defineService({
  role: "member",
  input: repeatRequest,
  async run(context, { every, filter, title, tagKey }) {
    const table = own(context, reviewRepeats);
    const same = await table.find(
      eq(reviewRepeats.every, every),
      eq(reviewRepeats.filter, filter),
      eq(sql`coalesce(${reviewRepeats.title}, '')`, sql.param(title ?? "", reviewRepeats.title)),
    );
    if (same && (same.tagKey ?? undefined) === tagKey) return { id: same.id };
    if ((await table.count()) >= MOST_REPEATS) {
      throw new ServiceError("invalid", `At most ${MOST_REPEATS} reviews can repeat. Stop one first.`);
    }
    const doneUntil = lastWholePeriod(every, (await momentOf(context, Date.now())).today).to;
    return table.add({ every, filter, tagKey, title: title || null, doneUntil, createdBy: context.actor.userId });
  },
});

/** A review now, and more like it if `every` is given. */
export const startReviews = defineService({
  role: "member",
  input: reviewRequest.extend({ every: every.optional() }),
  run: (context, { every, ...request }) =>
    atomically(context, async (tx) => {
      if (every && request.generated) throw new ServiceError("invalid", "A review of sample data cannot repeat.");
      if (every) await repeatReview(tx, { ...request, every });
      return startReview(tx, request);
    }),
});

export const listRepeats = defineService({
  role: "viewer",
  async run(context) {
    const { workday } = await momentOf(context, Date.now());
    const { id, every, title, filter, doneUntil, lastReviewId, createdAt } = reviewRepeats;
    const rows = await own(context, reviewRepeats)
      .select({ id, every, title, filter, doneUntil, lastReviewId, createdAt })
      .orderBy(createdAt);
    const owners = Object.values(await ownersOf(context)).flat();
    return rows.map(({ doneUntil, ...row }) => {
      const scope = Object.values(row.filter).map((value) => owners.find(({ id }) => id === value)?.name ?? value);
      const next = periodAround(row.every, doneUntil < workday ? workday : addDays(doneUntil, 1));
      return { ...row, scope, title: row.title ?? REPEAT_NAMES[row.every], nextOn: addDays(next.to, 1) };
    });
  },
});

/** The reviews that it made stay. */
export const deleteRepeat = defineService({
  role: "member",
  input: byId,
  async run(context, { id }) {
    found(await own(context, reviewRepeats).delete(id), "repeating review");
  },
});

export const hasRepeats = inArray(workspaces.id, sql`(select workspace_id from ${reviewRepeats})`);

const hasCalls = async (context: Context, period: Period, filter: Filter) =>
  (await readCells(context, { period, filter, by: [] })).length > 0;

/** Starts the review of each one's last whole period. A period without calls stays due, since its logs may yet come. */
export const startDueReviews = defineService({
  role: "member",
  input: z.object({ signal: z.instanceof(AbortSignal), now: z.number().default(Date.now) }),
  async run(context, { signal, now }) {
    const { workday } = await momentOf(context, now);
    const { id, every, title, filter, tagKey, doneUntil, createdBy } = reviewRepeats;
    for (const repeat of await own(context, reviewRepeats).select({
      id,
      every,
      title,
      filter,
      tagKey,
      doneUntil,
      createdBy,
    })) {
      signal.throwIfAborted();
      const period = lastWholePeriod(repeat.every, workday);
      if (period.to <= repeat.doneUntil || !(await hasCalls(context, period, repeat.filter))) continue;
      await atomically(context, async (tx) => {
        const isDue = and(eq(id, repeat.id), lt(doneUntil, period.to));
        if ((await own(tx, reviewRepeats).update(isDue, { doneUntil: period.to })).length === 0) return;
        const when = `, ${formatPeriod(period)}`;
        const named = (repeat.title ?? REPEAT_NAMES[repeat.every]).slice(0, TITLE_CHARS - when.length) + when;
        const review = await startReview(tx, {
          ...period,
          title: named,
          filter: repeat.filter,
          tagKey: repeat.tagKey ?? undefined,
        });
        await own(tx, reports).update(review.id, { createdBy: repeat.createdBy });
        await own(tx, reviewRepeats).update(repeat.id, { lastReviewId: review.id });
      });
    }
  },
});
