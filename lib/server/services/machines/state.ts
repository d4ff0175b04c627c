import { and, eq, inArray, isNotNull, notExists } from "drizzle-orm";
import { z } from "zod";
import { machines, syncedLogs } from "@/db/schema/machines";
import { identities } from "@/db/schema/people";
import { apiKeys } from "@/db/schema/team";
import { traceLogs } from "@/db/schema/traces";
import { REVISION } from "@/lib/engine/trace/revision";
import { own } from "../own";
import { type Context, defineService } from "../service";
import { textRuleOf } from "../text/rule";
import { nameOfPerson } from "./rows";

async function holderOfKey(context: Context) {
  const { db, keyId } = context;
  if (!keyId) return { person: null, needsPerson: false };
  const linked = await own(context, identities).find(eq(identities.kind, "key"), eq(identities.value, keyId));
  if (linked) return { person: await nameOfPerson(context, linked.personId), needsPerson: false };
  return {
    person: null,
    needsPerson: (await db.$count(apiKeys, and(eq(apiKeys.id, keyId), eq(apiKeys.uploadOnly, true)))) > 0,
  };
}

/** What a machine need not send. It is kept here, beside the traces, so that whatever loses them loses it too. */
export const getSyncState = defineService({
  role: "member",
  input: z.object({ machineId: z.string().default("") }),
  async run(context, { machineId }) {
    const { key, digest, session, family } = syncedLogs;
    const machine = own(context, machines).select({ id: machines.id }, eq(machines.ownId, machineId));
    const logs = await own(context, syncedLogs).select({ key, digest }, inArray(syncedLogs.machineId, machine));
    const kept = own(context, traceLogs).select({ id: traceLogs.id }, eq(traceLogs.family, family));
    const deleted = await own(context, syncedLogs)
      .select({ session }, isNotNull(family), notExists(kept))
      .groupBy(session);
    const { figuresOnly, hashKey } = await textRuleOf(context);
    return {
      figuresOnly,
      hashKey,
      ...(await holderOfKey(context)),
      revision: REVISION,
      logs: Object.fromEntries(logs.map((log) => [log.key, log.digest])),
      deleted: deleted.flatMap((log) => log.session ?? []),
    };
  },
});
