import { desc, eq, lt, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { machines, syncedLogs } from "@/db/schema/machines";
import { people } from "@/db/schema/people";
import { REVISION } from "@/lib/engine/trace/revision";
import { defineService } from "../service";

export type MachineRow = Awaited<ReturnType<typeof listMachines>>[number];

/** The one that synced last comes first. */
export const listMachines = defineService({
  role: "viewer",
  async run({ db, workspaceId }) {
    const { id, name, figuresOnly, lastSyncAt } = machines;
    const merged = alias(people, "merged");
    return db
      .select({
        ...{ id, name, figuresOnly, lastSyncAt },
        person: sql<string | null>`coalesce(${merged.name}, ${people.name})`,
        isOutdated: lt(machines.revision, REVISION).mapWith(Boolean),
        logs: db.$count(syncedLogs, eq(syncedLogs.machineId, id)),
      })
      .from(machines)
      .leftJoin(people, eq(people.id, machines.personId))
      .leftJoin(merged, eq(merged.id, people.mergedInto))
      .where(eq(machines.workspaceId, workspaceId))
      .orderBy(desc(lastSyncAt), id);
  },
});
