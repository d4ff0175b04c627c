import { and, desc, eq, max, min, sql } from "drizzle-orm";
import { connections } from "@/db/schema/connections";
import { conversationCalls, conversations } from "@/db/schema/experiments";
import { formatCountOf } from "@/lib/engine/format";
import { sum } from "@/lib/engine/stats/basics";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { isUnchanged } from "@/lib/gateway/arms";
import { chancesOf } from "@/lib/gateway/stages";
import { own } from "../own";
import { loadState } from "../report-store/rows";
import { byId, type Context, defineService } from "../service";
import { loadAllowance } from "../written/allowance";
import { capOutlook } from "./cap";
import { historyOf } from "./history";
import { loadExperiment } from "./rows";
import { totalsOf } from "./totals";

const NEWEST_FLAGS = 20;
const CAP_NOTES = { fine: null, near: "Near its cap", reached: "Cap reached" };
const STAGE_NOTES = { testing: null, everyone: "In use for everyone", off: "Switched off" };

export const getExperiment = defineService({
  role: "viewer",
  input: byId,
  async run(context, { id }) {
    const { db } = context;
    const experiment = await loadExperiment(context, id);
    const ofExperiment = eq(conversations.experimentId, id);
    const isFlagged = sql`${conversationCalls.flags} <> '[]'::jsonb`;
    // Before the totals, or a build that ends in between would make old ones look final.
    const recording = await db.$count(conversations, and(ofExperiment, eq(conversations.building, true)));
    const totals = await totalsOf(context, id);
    const { arm, traceId, taskId } = conversations;
    const flagged = await db
      .select({ arm, traceId, taskId, flags: conversationCalls.flags, at: conversationCalls.createdAt })
      .from(conversationCalls)
      .innerJoin(conversations, eq(conversations.id, conversationCalls.conversationId))
      .where(and(eq(conversationCalls.experimentId, id), isFlagged))
      .orderBy(desc(conversationCalls.createdAt))
      .limit(NEWEST_FLAGS);
    const [arrivals] = await own(context, conversationCalls).select(
      { first: min(conversationCalls.createdAt), latest: max(conversationCalls.createdAt) },
      eq(conversationCalls.experimentId, id),
    );
    const connection = await own(context, connections).find(experiment.agent.connection.id);

    const chances = chancesOf(experiment);
    const none = { traces: 0, calls: 0, costUsd: null, inputTokens: null, sentOriginal: 0 };
    const arms = experiment.arms.map(({ name, spec }, index) => {
      const strategy = parseSpec(spec);
      const { label, detail } = isUnchanged(strategy)
        ? { label: "Unchanged", detail: "Requests go through as they are" }
        : strategy;
      return {
        name,
        spec,
        label,
        detail,
        chance: chances[index] ?? 0,
        ...none,
        ...totals.find(({ arm }) => arm === index),
      };
    });
    return {
      ...experiment,
      createdAt: (await loadState(context, { id })).createdAt,
      arms,
      /** The baseline and another arm each have a conversation, so their report can be opened. */
      hasReport: Boolean(arms[experiment.baseline]?.traces) && arms.filter(({ traces }) => traces > 0).length > 1,
      traces: sum(arms.map((arm) => arm.traces)),
      /** Null if the connection was deleted. */
      provider: connection?.provider ?? null,
      /** When its first and its latest request arrived. */
      ...{ firstCallAt: arrivals?.first ?? null, latestCallAt: arrivals?.latest ?? null },
      cap: await capOutlook(context, id),
      /** Newest first. */
      history: await historyOf(context, id),
      spending: await loadAllowance(context, id),
      /** The conversations whose traces are about to change. */
      recording,
      flaggedCalls: await db.$count(conversationCalls, and(eq(conversationCalls.experimentId, id), isFlagged)),
      flagged: flagged.map((call) => ({ ...call, arm: arms[call.arm]?.name ?? "" })),
    };
  },
});

export type ExperimentDetail = Awaited<ReturnType<typeof getExperiment>>;

/** Its line in the list of reports. */
export async function describeExperiment(context: Context, id: string) {
  const { status, stage, agent, arms } = await loadExperiment(context, id);
  const totals = await totalsOf(context, id);
  const notes =
    status === "ended"
      ? []
      : [status === "paused" ? "Paused" : STAGE_NOTES[stage], CAP_NOTES[(await capOutlook(context, id)).level]];
  return {
    reason: notes.filter(Boolean).join(" · ") || null,
    scope: formatCountOf(sum(totals.map(({ traces }) => traces)), "conversation"),
    answer: `${agent.model} · ${arms.map(({ name }) => name).join(", ")}`,
  };
}
