import { getTableColumns } from "drizzle-orm";
import { experiments } from "@/db/schema/experiments";
import { found, ServiceError } from "../error";
import { own } from "../own";
import type { Scope } from "../service";

export type Experiment = typeof experiments.$inferSelect;

export const loadExperiment = (scope: Scope, id: string) => own(scope, experiments).load(id, "experiment");

export async function lockExperiment(tx: Scope, id: string): Promise<Experiment> {
  return found(await own(tx, experiments).select(getTableColumns(experiments), id).for("no key update"), "experiment");
}

export function refuseEnded({ status }: Experiment): void {
  if (status === "ended") throw new ServiceError("invalid", "This test has ended. Make a new one.");
}
