import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { log } from "@/lib/log";
import type { Runtime } from "@/lib/runtime";

const PATIENCE_MS = 5_000;

/** Null if it fails or hangs. */
async function ask<Answer>(part: string, question: PromiseLike<Answer>): Promise<Answer | null> {
  const late = sleep(PATIENCE_MS, null, { ref: false }).then(() => Promise.reject(new Error("It took too long.")));
  return Promise.race([question, late]).catch((err) => {
    log.error({ err }, `The ${part} did not answer`);
    return null;
  });
}

/** A long queue is not a fault of this process, so it is only reported. */
export async function checkHealth({ db, queue }: Pick<Runtime, "db" | "queue">) {
  const [database, backlog] = await Promise.all([
    ask("database", db.execute(sql`select 1`)),
    ask("job queue", queue.backlog()),
  ]);
  if (database && backlog) return { status: "ok", database: "ok", queue: backlog };
  const message = `The ${database ? "job queue" : "database"} did not answer.`;
  return { error: { code: "unavailable", message } };
}
