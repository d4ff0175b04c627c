import { and, desc, eq, lt, sql } from "drizzle-orm";
import { reports } from "@/db/schema/reports";
import { decisions } from "@/db/schema/reviews";
import type { Pricing } from "@/lib/engine/billing/price-book";
import { entryOf, groupBy } from "@/lib/engine/lists";
import { agentFor } from "@/lib/engine/plan/agents";
import { nameOf } from "@/lib/engine/plan/candidates";
import { ownFormatOf } from "@/lib/engine/replay/trace-facts";
import { modelRules } from "@/lib/engine/trace/model-rules";
import type { Labels } from "@/lib/reports/review/labels";
import type { Period } from "@/lib/reports/review/period";
import type { Filter, FollowUp, Side } from "@/lib/reports/review/report";
import { periodsAround, toSide } from "@/lib/reports/review/sides";
import type { Loaded } from "../report-store/rows";
import type { Context } from "../service";
import { matches, readEach, tracesAround } from "./traces";

const MOST_FOLLOW_UPS = 10;

type Review = Loaded<"review">;

/** The agent under which a plan lists a trace. */
export function plannedAs({
  agent,
  models,
  tags = {},
}: {
  agent: string;
  models: string[];
  tags?: Record<string, string>;
}): string {
  const format = ownFormatOf({ format: agent, tags });
  const { provider } = modelRules(models[0] ?? null);
  return nameOf(agentFor({ format, provider, windowTokens: null, longCacheLifetime: false }));
}

/** The latest decision on each item for the same traces in earlier reviews, unless it was to reject. */
async function standingDecisions({ db, workspaceId }: Context, { state, input }: Review) {
  const rows = await db
    .select({ decision: decisions, filter: sql<Filter>`${reports.input} -> 'filter'` })
    .from(decisions)
    .innerJoin(reports, eq(reports.id, decisions.reviewId))
    .where(
      and(
        eq(decisions.workspaceId, workspaceId),
        eq(reports.generated, state.generated),
        lt(reports.createdAt, state.createdAt),
      ),
    )
    .orderBy(desc(decisions.day), desc(decisions.createdAt));
  const scoped = rows.map(({ decision, filter }) => {
    const { agent, project, item } = decision;
    const scope: Filter = item ? filter : { agent, project };
    // An item is of one agent already, whether or not its review was filtered for it.
    const { agent: _, ...narrowed } = scope;
    return { ...decision, scope, narrowed, key: JSON.stringify([agent, item, narrowed]) };
  });
  const { agent, project } = input.filter;
  const isOfAgent = (format: string, { item, agent, scope }: (typeof scoped)[number]) =>
    scope.agent === format || (item !== "" && agent === plannedAs({ agent: format, models: [] }));
  return [...groupBy(scoped, ({ key }) => key).values()]
    .flatMap(([latest]) => (latest && latest.choice !== "reject" ? latest : []))
    .filter((decision) => (!agent || isOfAgent(agent, decision)) && (!project || decision.scope.project === project))
    .slice(0, MOST_FOLLOW_UPS);
}

export async function followUpsOf(
  context: Context,
  review: Review,
  { pricing, labels, signal }: { pricing: Pricing; labels: Labels; signal: AbortSignal },
): Promise<FollowUp[]> {
  const followUps: FollowUp[] = [];
  // A plan's items are often adopted together, and then share their sides.
  const sides = new Map<string, Promise<Side>>();
  for (const decision of await standingDecisions(context, review)) {
    const { agent, item, scope, narrowed, choice, setting, day, predictedSaving, ownerId } = decision;
    const measure = async (period: Period) => {
      const around = await tracesAround(context, matches(context, review.state.generated, scope), period);
      const listed = item ? around.filter((trace) => plannedAs(trace) === agent) : around;
      const spends = [];
      const read = readEach(context, { listed, pricing }, (packed) =>
        context.threads.run("spendOfPacked", { ...packed, period }, { signal }),
      );
      for await (const [, spend] of read) spends.push(spend);
      return toSide(period, spends);
    };
    const sideIn = (period: Period) => entryOf(sides, JSON.stringify([agent, scope, period]), () => measure(period));
    const [before, after] = periodsAround(day, review.input.period);
    followUps.push({
      ...(item ? { agent, project: null, filters: labels.filters(narrowed) } : labels.group(decision)),
      ...{ choice, setting, day, predictedSaving },
      owner: labels.of("person", ownerId ?? ""),
      before: await sideIn(before),
      after: await sideIn(after),
    });
  }
  return followUps;
}
