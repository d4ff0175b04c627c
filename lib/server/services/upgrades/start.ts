import { eq, lt } from "drizzle-orm";
import { workspaces } from "@/db/schema/auth";
import type { Db } from "@/db/types";
import { REVISION } from "@/lib/engine/trace/revision";
import { asOwners, type Queue } from "../jobs";

/** Gives each workspace that an earlier revision wrote a job, which runs as one of its owners. */
export function startUpgrades(db: Db, queue: Queue): Promise<void> {
  return db.transaction(async (tx) => {
    for (const caller of await asOwners(tx, lt(workspaces.revision, REVISION))) {
      await tx.update(workspaces).set({ upgradeError: null }).where(eq(workspaces.id, caller.workspaceId));
      await queue.enqueue(tx, caller, "upgrade", {});
    }
  });
}
