import { sql } from "drizzle-orm";
import { z } from "zod";
import { workspaces } from "@/db/schema/auth";
import { traces } from "@/db/schema/traces";
import { standingPlan } from "../plans/standing";
import { type Context, defineService } from "../service";
import { askAgain, bringUpToDate, giveUp, keepCurrent, type Standing, type Subject } from "../standing";
import { standingChanges } from "./standing";

const STANDINGS: Record<Subject, Standing> = { plan: standingPlan, changes: standingChanges };

const ofSubject = z.object({ subject: z.enum(["plan", "changes"]) });

export const workOnStanding = defineService({
  role: "member",
  input: ofSubject.extend({ signal: z.instanceof(AbortSignal) }),
  run: (context, { subject, signal }) => bringUpToDate(context, STANDINGS[subject], signal),
});

export const failStanding = defineService({
  role: "member",
  input: ofSubject.extend({ reason: z.string() }),
  run: (context, { subject, reason }) => giveUp(context, STANDINGS[subject], reason),
});

export const refreshStanding = defineService({
  role: "member",
  input: ofSubject,
  run: (context, { subject }) => askAgain(context, subject),
});

/** Keeps both current for viewers, reviews and links, whether or not a member has come by. */
export const standingRoutine = {
  where: sql`exists (select from ${traces} where workspace_id = ${workspaces.id})`,
  async run(context: Context) {
    for (const standing of Object.values(STANDINGS)) await keepCurrent(context, standing);
  },
};
