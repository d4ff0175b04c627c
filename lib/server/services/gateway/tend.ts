import type { Db } from "@/db/types";
import { recheckKeys } from "../api-keys/known";
import { recheckExperiments } from "./open";
import { briefly } from "./patience";
import { allWritten } from "./under-way";
import { writeBacklog } from "./unrecorded";

const EVERY_MS = 1_000;

/** Keeps current what the gateway would go by if the database failed, and writes down what it missed. Gives the way to stop. */
export function tendGateway(db: Db): () => Promise<unknown> {
  const underWay = new Map<unknown, Promise<unknown>>();
  function tend() {
    for (const chore of [recheckKeys, recheckExperiments, writeBacklog]) {
      // A failure is the outage itself, which the requests log.
      const ended = () => underWay.delete(chore);
      if (!underWay.has(chore)) underWay.set(chore, chore(db).then(ended, ended));
    }
    return Promise.all(underWay.values());
  }
  const tending = setInterval(tend, EVERY_MS).unref();
  return () => {
    clearInterval(tending);
    return briefly(allWritten()).then(() => briefly(tend()));
  };
}
