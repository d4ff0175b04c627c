import type { SQL } from "drizzle-orm";
import type { Db } from "@/db/types";
import { log } from "@/lib/server/log";
import { asOwners, type Queue } from "../services/jobs";
import type { Context } from "../services/service";
import type { Job } from "./job";

/** Work that repeats in each workspace, as one of its owners. It does all that is due, and is safe to run twice. */
export interface Routine {
  name: string;
  everyMinutes: number;
  /** A condition on `workspaces` that leaves out those with nothing to do. */
  where?: SQL;
  run(context: Context, input: { signal: AbortSignal }): Promise<unknown>;
}

const TICK_MS = 5 * 60_000;

/** All routines share a queue. One that is given up has its next turn to try again. */
export function routineJob(routines: Routine[]): Job {
  return {
    name: "routine",
    unhurried: true,
    run: async (context, data: { name: string }, signal) =>
      routines.find(({ name }) => name === data.name)?.run(context, { signal }),
    onFailure: async () => {},
  };
}

/** Every worker ticks, and the queue keeps one job for each turn. Turns missed while no worker ran are not made up. */
export async function tick(db: Db, queue: Queue, routines: Routine[]): Promise<void> {
  for (const { name, everyMinutes, where } of routines) {
    const turn = { key: name, seconds: everyMinutes * 60 };
    for (const caller of await asOwners(db, where)) await queue.enqueueOnce(db, caller, "routine", { name }, turn);
  }
}

/** Ticks now, and until it is stopped. */
export function startClock(db: Db, queue: Queue, routines: Routine[]): () => Promise<void> {
  const safeTick = () => tick(db, queue, routines).catch((err) => log.error({ err }, "The clock met an error"));
  let ticking = safeTick();
  const timer = setInterval(() => {
    ticking = ticking.then(safeTick);
  }, TICK_MS).unref();
  return () => {
    clearInterval(timer);
    return ticking;
  };
}
