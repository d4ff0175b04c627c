import { eq } from "drizzle-orm";
import { z } from "zod";
import { workspaces } from "@/db/schema/auth";
import { isTimeZone, TIME_ZONE_ADVICE } from "@/lib/engine/calendar";
import { found } from "../error";
import { defineService, type Scope } from "../service";

/** The zone in which a call's day is reckoned. */
export async function timeZoneOf({ db, workspaceId }: Scope): Promise<string> {
  const rows = await db
    .select({ timeZone: workspaces.timeZone })
    .from(workspaces)
    .where(eq(workspaces.id, workspaceId));
  return found(rows, "workspace").timeZone;
}

export const setTimeZone = defineService({
  role: "owner",
  input: z.object({
    timeZone: z.string().trim().max(100).refine(isTimeZone, TIME_ZONE_ADVICE),
  }),
  async run({ db, workspaceId }, { timeZone }) {
    await db.update(workspaces).set({ timeZone }).where(eq(workspaces.id, workspaceId));
  },
});
