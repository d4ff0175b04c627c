import { sql } from "drizzle-orm";
import type { Db } from "@/db/types";
import type { Threads } from "@/lib/server/tasks";

/** How long an agent is kept waiting for each part of the gateway. */
export const PATIENCE = {
  databaseMs: 3_000,
  /** While an earlier query is still overdue. */
  stalledMs: 300,
  threadMs: 15_000,
  /** With all that its summarising model writes for one request. */
  strategyMs: 120_000,
  /** A summarising model that fails only after this long is given a rest. */
  restAfterMs: 15_000,
};

const TICK_MS = 100;

let overdue = 0;

/** Time in which this process was too busy to read an answer does not count. */
function within<Result>(work: Promise<Result>, ms: number, late: () => Error): Promise<Result> {
  return new Promise((resolve, reject) => {
    let left = ms;
    const ticking = setInterval(() => {
      left -= TICK_MS;
      if (left > 0) return;
      clearInterval(ticking);
      reject(late());
    }, TICK_MS);
    work.then(resolve, reject).finally(() => clearInterval(ticking));
  });
}

/** Stops waiting for the database. The work itself goes on, and may still succeed. */
export function promptly<Result>(query: PromiseLike<Result>): Promise<Result> {
  const work = Promise.resolve(query);
  return within(work, overdue > 0 ? PATIENCE.stalledMs : PATIENCE.databaseMs, () => {
    overdue++;
    void Promise.allSettled([work]).then(() => overdue--);
    return new Error("The database did not answer in time.");
  });
}

/** Waits a while for what the agent's reply does not depend on. */
export function briefly(work: Promise<unknown>): Promise<unknown> {
  return within(work, PATIENCE.databaseMs, () => new Error("Too late.")).catch(() => {});
}

/** Waits for long work that uses the database, until `deadline` or until the database stops answering. */
export function whileAnswering<Result>(db: Db, work: Promise<Result>, deadline: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const probing = setInterval(() => promptly(db.execute(sql`select 1`)).catch(giveUp), 10 * TICK_MS);
    function giveUp(reason: unknown) {
      clearInterval(probing);
      reject(reason);
    }
    deadline.addEventListener("abort", () => giveUp(deadline.reason));
    work.then(resolve, reject).finally(() => clearInterval(probing));
  });
}

/** A thread that takes too long is ended, and its task fails. */
export function impatient(threads: Threads): Threads {
  const run: Threads["run"] = (name, input) => {
    const ending = new AbortController();
    return within(threads.run(name, input, { signal: ending.signal }), PATIENCE.threadMs, () => {
      ending.abort();
      return new Error("A worker thread did not answer in time.");
    });
  };
  return { ...threads, run };
}
