import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { budgets } from "@/db/schema/budgets";
import { teams } from "@/db/schema/people";
import { projects } from "@/db/schema/projects";
import { defineService, type Scope } from "../service";
import { monthSpend } from "../spend/month";
import { ownersOf } from "../traces/owners";

const whichBudgets = z.object({ id: z.uuid().optional(), generated: z.boolean().optional() });
type Which = z.output<typeof whichBudgets>;

/** A budget follows its project into a merge. */
export function budgetRows({ db, workspaceId }: Scope, { id, generated = false }: Which = {}) {
  const current = sql`(select coalesce(own.merged_into, own.id) from ${projects} as own where own.id = ${budgets.projectId})`;
  const name = sql<string | null>`coalesce(${teams.name}, ${projects.name})`;
  const { monthlyUsd, warnPercent, setAt, teamId } = budgets;
  return db
    .select({ id: budgets.id, name, teamId, projectId: projects.id, monthlyUsd, warnPercent, setAt })
    .from(budgets)
    .leftJoin(teams, eq(teams.id, teamId))
    .leftJoin(projects, eq(projects.id, current))
    .where(
      and(eq(budgets.workspaceId, workspaceId), eq(budgets.generated, generated), id ? eq(budgets.id, id) : undefined),
    )
    .orderBy(sql`${budgets.projectId} is not null, lower(${name}) nulls first`, budgets.createdAt);
}

export const BUDGET_STATES = ["over", "heading-over", "warned", "within", "unknown"] as const;

const toCents = (usd: number) => Math.round(usd * 100);

function stateOf({ monthlyUsd, warnPercent }: Row, spentUsd: number | null, forecastUsd: number | null) {
  if (spentUsd === null) return "unknown";
  if (hasReached(spentUsd, monthlyUsd)) return "over";
  if (forecastUsd !== null && toCents(forecastUsd) > toCents(monthlyUsd)) return "heading-over";
  return warnPercent !== null && hasReached(spentUsd, (monthlyUsd * warnPercent) / 100) ? "warned" : "within";
}

/** To the cent, as the pages show it. */
export const hasReached = (usd: number | null, lineUsd: number) => usd !== null && toCents(usd) >= toCents(lineUsd);

const withFees = (cashUsd: number | null, seatFeesUsd: number | null) =>
  cashUsd === null ? null : cashUsd + (seatFeesUsd ?? 0);

type Row = Awaited<ReturnType<typeof budgetRows>>[number];
export type Budget = Awaited<ReturnType<typeof standingOf>>;

/** It counts what is invoiced: calls paid by the token, and seats' fees, of which a project has no share. */
async function standingOf(scope: Scope, row: Row, now: number, generated?: boolean) {
  const filter = { team: row.teamId ?? undefined, project: row.projectId ?? undefined, generated };
  const { thisMonth, lastMonth, runRate } = await monthSpend(scope, filter, now);
  const spentUsd = withFees(thisMonth.cashUsd, thisMonth.seatFeesUsd);
  const forecastUsd = withFees(runRate.monthUsd, runRate.seatFeesUsd);
  return {
    ...{
      ...row,
      period: thisMonth.period,
      spentUsd,
      forecastUsd,
      forecastNote: runRate.note,
      forecastDays: runRate.days,
    },
    state: stateOf(row, spentUsd, forecastUsd) as (typeof BUDGET_STATES)[number],
    seatFeesUsd: thisMonth.seatFeesUsd ?? 0,
    unpricedCalls: thisMonth.unpricedCalls,
    lastMonthUsd: lastMonth.calls === 0 ? null : withFees(lastMonth.cashUsd, lastMonth.seatFeesUsd),
  };
}

export async function budgetsAt(scope: Scope, now: number, which: Which = {}): Promise<Budget[]> {
  return Promise.all((await budgetRows(scope, which)).map((row) => standingOf(scope, row, now, which.generated)));
}

/** Each with this month's spend and forecast: the workspace's, then teams', then projects'. */
export const listBudgets = defineService({
  role: "viewer",
  input: whichBudgets,
  run: (context, which) => budgetsAt(context, Date.now(), which),
});

export type BudgetChoices = Awaited<ReturnType<typeof getBudgetChoices>>;

/** What can be given a budget. */
export const getBudgetChoices = defineService({
  role: "viewer",
  async run(context) {
    const { teams, projects } = await ownersOf(context, false);
    const set = await budgetRows(context);
    const isFree = ({ id }: { id: string | null }) => !set.some((row) => (row.teamId ?? row.projectId) === id);
    const free = (rows: Record<"id" | "name", string>[]) => rows.filter(isFree).map(({ id, name }) => ({ id, name }));
    return { workspace: isFree({ id: null }), teams: free(teams), projects: free(projects) };
  },
});
