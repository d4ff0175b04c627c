import { and, type Column, desc, eq, gt, ne, sql } from "drizzle-orm";
import { reports } from "@/db/schema/reports";
import { allowances, callHolds } from "@/db/schema/written";
import type { Retry } from "@/lib/engine/models/paying";
import type { ReportHeader } from "@/lib/reports/header";
import { KINDS } from "@/lib/reports/registry";
import { own } from "../own";
import { foundReport, isReport, reportKey, STATE } from "../report-store/rows";
import { type Context, defineService } from "../service";

/** A worker touches its report several times a second, and a dead one's job is handed on within this time. */
const UNATTENDED_SECONDS = 20;
/** A free worker takes a job within this time. */
const PICKUP_SECONDS = 2;
/** A call is worth a word once it has taken this long. */
const SLOW_SECONDS = 5;
/** From the end of a wait until the next attempt has its hold. */
const RETRY_GRACE_MS = 2_000;
const AHEAD_SHOWN = 3;

/** Why work that is under way does not advance. */
export type Delay =
  /** `others` counts the reports that hold the workers and are not named, such as those of other workspaces. */
  | { cause: "queue"; ahead: Pick<ReportHeader, "title" | "href" | "progress">[]; others: number }
  | { cause: "no-worker"; seconds: number }
  | ({ cause: "retry"; calls: number; inSeconds: number } & Omit<Retry, "at">)
  | { cause: "slow"; calls: number; seconds: number };

const secondsSince = (column: Column) => sql<number>`extract(epoch from now() - ${column})::float8`;

async function queueDelay(context: Context, { id, kind }: Pick<ReportHeader, "id" | "kind">): Promise<Delay | null> {
  const isAttended = sql`${secondsSince(reports.touchedAt)} < ${UNATTENDED_SECONDS}`;
  const holdsWorker = and(eq(reports.kind, kind), eq(reports.status, "working"), ne(reports.id, id), isAttended);
  const all = await context.db.$count(reports, holdsWorker);
  if (all === 0) return null;
  const { title, progress } = STATE;
  const rows = await own(context, reports)
    .select({ id: reports.id, parentId: reports.parentId, title, progress }, holdsWorker)
    .orderBy(desc(progress))
    .limit(AHEAD_SHOWN);
  const ahead = rows.map(({ id, parentId, ...row }) => ({ ...row, href: `${KINDS[kind].path}/${parentId ?? id}` }));
  return { cause: "queue", ahead, others: Math.max(0, all - ahead.length) };
}

async function providerDelays(context: Context, id: string): Promise<Delay[]> {
  const holds = await own(context, callHolds).select(
    { key: callHolds.key, seconds: secondsSince(callHolds.createdAt) },
    eq(callHolds.allowanceId, id),
    gt(callHolds.aliveUntil, sql`now()`),
  );
  const now = Date.now();
  // A process that died leaves its retries behind.
  const retries = Object.entries((await own(context, allowances).find(id))?.retries ?? {})
    .flatMap(([key, retry]) => (retry.at + RETRY_GRACE_MS > now || holds.some((hold) => hold.key === key) ? retry : []))
    .sort((a, b) => b.attempt - a.attempt || b.at - a.at);
  const slow = holds.map(({ seconds }) => seconds).filter((seconds) => seconds >= SLOW_SECONDS);

  const delays: Delay[] = [];
  if (retries[0]) {
    const { at, ...retry } = retries[0];
    delays.push({ cause: "retry", ...retry, calls: retries.length, inSeconds: Math.max(0, (at - now) / 1000) });
  }
  if (slow.length > 0) delays.push({ cause: "slow", calls: slow.length, seconds: Math.max(...slow) });
  return delays;
}

/** What a report that is under way is waiting for: a worker, or its provider. */
export const getDelays = defineService({
  role: "viewer",
  input: reportKey,
  async run(context, key): Promise<Delay[]> {
    const { id, kind, status, touchedAt } = reports;
    const rows = await context.db
      .select({ id, kind, status, seconds: secondsSince(touchedAt) })
      .from(reports)
      .where(isReport(context, key));
    const { seconds, ...report } = foundReport(rows, key);
    const isUnattended = seconds >= UNATTENDED_SECONDS;
    if (report.status !== "queued" && !isUnattended) return providerDelays(context, report.id);
    const queue = seconds >= PICKUP_SECONDS && (await queueDelay(context, report));
    return queue ? [queue] : isUnattended ? [{ cause: "no-worker", seconds }] : [];
  },
});
