import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { storableJson } from "@/db/columns";
import { changeSavings, changes } from "@/db/schema/changes";
import { AGENTS } from "@/lib/engine/plan/agents";
import { nameOf } from "@/lib/engine/plan/candidates";
import { settingOfItem } from "@/lib/engine/plan/changes/of-item";
import { changedSetting, titleOf } from "@/lib/engine/plan/changes/setting";
import { DEFAULT_CHOICE } from "@/lib/engine/plan/floors";
import { CHOICES } from "@/lib/engine/plan/lever";
import type { PlanItem } from "@/lib/engine/plan/shape";
import { dayInput, titleInput } from "@/lib/reports/inputs";
import { settingOf } from "@/lib/reports/review/plan";
import { found, ServiceError } from "../error";
import { own } from "../own";
import { itemIn, storedPlan } from "../plans/current";
import { hasOnlySamples } from "../plans/standing";
import { atomically, byId, type Context, defineService } from "../service";
import { ownersOf } from "../traces/owners";

/** Each is looked for in every trace of its agent. */
const MOST_CHANGES = 100;
const AGENT_NAMES = [...AGENTS, null].map(nameOf);

type NewChange = Omit<typeof changes.$inferInsert, "workspaceId">;

export const changeRequest = z.object({
  agent: z.enum(AGENT_NAMES, `Name the agent as a plan does: ${AGENT_NAMES.join(", ")}.`),
  day: dayInput.describe("The first day with it, in the workspace's time zone."),
  item: z.string().max(200).optional().describe("The id of an item of the current plan. Give this or `setting`."),
  choice: z.enum(CHOICES).default(DEFAULT_CHOICE).describe("The plan's choice whose value of the item was taken."),
  setting: changedSetting.optional(),
  title: titleInput,
  filter: z
    .strictObject({ person: z.uuid(), team: z.uuid(), project: z.uuid() })
    .partial()
    .default({})
    .describe("Whom it is for. Without it, everyone."),
});

export function fromItem(agent: string, item: PlanItem) {
  const { low, high } = item.saving.share;
  const named = { agent, item: item.id, title: settingOf(item), isOwnTitle: false };
  return { ...named, setting: settingOfItem(agent, item), predicted: { low, high } };
}

async function whatChanged(context: Context, { agent, item, choice, setting, title }: z.output<typeof changeRequest>) {
  if (!item === !setting) throw new ServiceError("invalid", "Give either an item of the plan or a setting.");
  if (setting) {
    if (setting.kind === "other" && !title) throw new ServiceError("invalid", "Say what you changed, as its title.");
    return { agent, setting, title: title || titleOf(setting), isOwnTitle: !!title || setting.kind === "model" };
  }
  const offered = itemIn((await storedPlan(context))?.plan, { agent, choice, itemId: item ?? "" });
  if (!offered) throw new ServiceError("invalid", "The plan no longer recommends this. Reload the page.");
  return { ...fromItem(agent, offered), ...(title && { title, isOwnTitle: true }) };
}

async function checkFilter(context: Context, filter: z.output<typeof changeRequest>["filter"]) {
  const { people, teams, projects } = await ownersOf(context);
  for (const [noun, known] of [
    ["person", people],
    ["team", teams],
    ["project", projects],
  ] as const)
    if (filter[noun])
      found(
        known.filter(({ id }) => id === filter[noun]),
        noun,
      );
}

function alike(context: Context, { agent, setting, filter, day, generated, title }: NewChange) {
  const holds = (column: unknown, value: unknown) => sql`${column} = ${storableJson(value)}::text::jsonb`;
  return own(context, changes).find(
    ...[eq(changes.agent, agent), eq(changes.day, day), eq(changes.generated, generated)],
    ...[holds(changes.setting, setting), holds(changes.filter, filter)],
    setting.kind === "other" ? eq(changes.title, title) : undefined,
  );
}

async function add(context: Context, change: NewChange) {
  if ((await own(context, changes).count()) >= MOST_CHANGES)
    throw new ServiceError("invalid", `A workspace follows at most ${MOST_CHANGES} changes. Delete an old one first.`);
  return own(context, changes).add({ ...change, recordedBy: context.actor.userId });
}

/** What was found for it no longer holds. */
async function revise(context: Context, id: string, change: Partial<NewChange>) {
  found(
    await own(context, changes).update(id, { ...change, result: null, revision: sql`${changes.revision} + 1` }),
    "change",
  );
  await own(context, changeSavings).delete(eq(changeSavings.changeId, id));
}

export const recordChange = defineService({
  role: "member",
  input: changeRequest,
  async run(context, request) {
    const { day, filter } = request;
    await checkFilter(context, filter);
    const change = { ...(await whatChanged(context, request)), day, filter, generated: await hasOnlySamples(context) };
    // Recording it twice, as a script that runs again would, gives the first.
    const { id } = (await alike(context, change)) ?? (await add(context, change));
    return { id };
  },
});

export const moveChange = defineService({
  role: "member",
  input: byId.extend({ day: dayInput }),
  run: (context, { id, day }) => atomically(context, (tx) => revise(tx, id, { day })),
});

export const deleteChange = defineService({
  role: "member",
  input: byId,
  async run(context, { id }) {
    found(await own(context, changes).delete(id), "change");
  },
});

/** A review's decision to adopt an item is a change. Any other decision takes that back. */
export async function followDecision(tx: Context, decisionId: string, change: NewChange | null): Promise<void> {
  const earlier = await own(tx, changes).find(eq(changes.decisionId, decisionId));
  if (earlier) await (change ? revise(tx, earlier.id, change) : own(tx, changes).delete(earlier.id));
  else if (change && !(await alike(tx, change))) await add(tx, { ...change, decisionId });
}
