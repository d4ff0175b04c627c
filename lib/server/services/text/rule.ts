import { createHmac } from "node:crypto";
import { count, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { hasRole } from "@/db/roles";
import { experiments } from "@/db/schema/experiments";
import { textRules } from "@/db/schema/text-rules";
import { traces } from "@/db/schema/traces";
import { found, ServiceError } from "../error";
import { own } from "../own";
import { inTurn } from "../prices/change";
import { type Context, defineService } from "../service";
import { cutoffOf, endedBefore, holdsText, isTeamsWork, type TextRule } from "./due";

export const TEXT_ROUTINE = "text";

const GATEWAY = "The gateway stores the text of the conversations that it edits.";

const MAX_DAYS = 3_650;
const DAYS = `Give a whole number of days, from 1 to ${MAX_DAYS.toLocaleString("en-US")}.`;

const textRule = z.object({
  figuresOnly: z.boolean(),
  textDays: z.int(DAYS).min(1, DAYS).max(MAX_DAYS, DAYS).nullable(),
});

/** The key is derived and not stored, so that guesses cannot be tried against a copy of the database alone. */
export async function textRuleOf(context: Context): Promise<TextRule & { hashKey: string }> {
  const { figuresOnly = false, textDays = null } = (await own(context, textRules).find()) ?? {};
  const hashKey = createHmac("sha256", context.secret).update(`figures ${context.workspaceId}`).digest("base64url");
  return { figuresOnly, textDays, hashKey };
}

/** The key with which what arrives loses its text, if the workspace requires that. */
export async function requiredKeyOf(context: Context): Promise<string | null> {
  const { figuresOnly, hashKey } = await textRuleOf(context);
  return figuresOnly ? hashKey : null;
}

/** How many traces hold text, and how many of them would lose it now under a rule. */
async function countUnder(context: Context, rule: TextRule) {
  const cutoff = cutoffOf(rule);
  const within = (where = sql`false`) => sql`count(*) filter (where ${where})`.mapWith(Number);
  const counts = {
    traces: count(),
    withText: within(holdsText),
    due: within(cutoff ? sql`${holdsText} and ${endedBefore(cutoff)}` : undefined),
  };
  return found(await own(context, traces).select(counts, isTeamsWork), "workspace");
}

export const getTextRule = defineService({
  role: "viewer",
  async run(context): Promise<TextRule> {
    const { figuresOnly, textDays } = await textRuleOf(context);
    return { figuresOnly, textDays };
  },
});

export const describeText = defineService({
  role: "viewer",
  async run(context) {
    const rule = await getTextRule(context, {});
    return { rule, ...(await countUnder(context, rule)), canEdit: hasRole(context.actor.role, "owner") };
  },
});

async function refuseOverGateway(context: Context, { figuresOnly }: TextRule): Promise<void> {
  const open = figuresOnly && (await own(context, experiments).find(ne(experiments.status, "ended")));
  if (!open) return;
  throw new ServiceError(
    "invalid",
    `${GATEWAY} End its test “${open.name}” first, or delete text after a day instead.`,
  );
}

export async function refuseUnderFiguresOnly(context: Context): Promise<void> {
  if (!(await textRuleOf(context)).figuresOnly) return;
  const remedy = "An owner can choose to delete text after a day instead, in Settings, Privacy.";
  throw new ServiceError("invalid", `${GATEWAY} This workspace takes figures only. ${remedy}`);
}

/** What setting a rule would delete at once. It refuses what `setTextRule` would. */
export const previewTextRule = defineService({
  role: "owner",
  input: textRule,
  async run(context, rule) {
    await refuseOverGateway(context, rule);
    return { due: (await countUnder(context, rule)).due };
  },
});

export const setTextRule = defineService({
  role: "owner",
  input: textRule,
  run: (context, { figuresOnly, textDays }) =>
    inTurn(context, async (turn) => {
      await refuseOverGateway(turn, { figuresOnly, textDays });
      await own(turn, textRules).put({ figuresOnly, textDays: figuresOnly ? null : textDays });
      await turn.queue.enqueue(turn.db, turn, "routine", { name: TEXT_ROUTINE });
    }),
});
