import { eq } from "drizzle-orm";
import { machines, syncedLogs } from "@/db/schema/machines";
import { traceLogs } from "@/db/schema/traces";
import { own } from "../own";
import { senderOf } from "../people/identify";
import { atomically, defineService } from "../service";
import { noteFiles } from "../traces/unread";
import { checkInBody } from "./bodies";
import { nameOfPerson } from "./rows";

/** Notes that a machine has synced, and what it sent or could not read. */
export const checkIn = defineService({
  role: "member",
  input: checkInBody,
  run: (context, { machineId: ownId, figuresOnly, revision, log, unread, ...origin }) =>
    atomically(context, async (tx) => {
      const { sentPersonId: personId } = await senderOf(tx, origin);
      const machine = { ownId, name: origin.machine, personId, figuresOnly, revision, lastSyncAt: new Date() };
      await own(tx, machines).put(machine, machines.ownId);
      if (log) {
        const { key, digest, session = null, traceId } = log;
        const { id: machineId } = await own(tx, machines).load(eq(machines.ownId, ownId), "machine");
        const [stored] =
          session && traceId
            ? await own(tx, traceLogs).select({ family: traceLogs.family }, eq(traceLogs.traceId, traceId)).limit(1)
            : [];
        const row = { key, machineId, digest, session, family: stored?.family ?? null };
        await own(tx, syncedLogs).put(row, syncedLogs.key);
      }
      await noteFiles(
        tx,
        unread.map((file) => ({ ...file, status: "failed" })),
      );
      return { person: await nameOfPerson(tx, personId) };
    }),
});
