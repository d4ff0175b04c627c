import { z } from "zod";
import { budgets } from "@/db/schema/budgets";
import { teams } from "@/db/schema/people";
import { projects } from "@/db/schema/projects";
import { DEFAULT_WARN_PERCENT } from "@/lib/reports/alerts";
import { found, ServiceError } from "../error";
import { unmerged } from "../merged";
import { own } from "../own";
import { atomically, byId, type Context, defineService } from "../service";
import { budgetRows } from "./list";

const AMOUNT = "A budget is from $1 to $100,000,000 a month.";
const WARNING = "The warning is at a whole percentage from 1 to 99.";

const limits = {
  monthlyUsd: z.number(AMOUNT).min(1, AMOUNT).max(1e8, AMOUNT),
  warnPercent: z.int(WARNING).min(1, WARNING).max(99, WARNING).nullable().describe("Null for no early warning."),
};

// Strict, or a misspelt `teamId` would set the whole workspace's budget.
export const newBudget = z.strictObject({
  teamId: z.uuid().nullish(),
  projectId: z.uuid().nullish().describe("With neither id, it is the whole workspace's."),
  ...limits,
  warnPercent: limits.warnPercent.default(DEFAULT_WARN_PERCENT),
});

export const budgetChange = z.strictObject(limits).partial();

/** One that is already spent says so at once. */
const checkAlertsNow = (tx: Context) => tx.queue.enqueue(tx.db, tx, "routine", { name: "alerts" });

export const createBudget = defineService({
  role: "member",
  input: newBudget,
  run: (context, { teamId = null, projectId = null, ...limit }) =>
    atomically(context, async (tx) => {
      if (teamId && projectId) throw new ServiceError("invalid", "A budget is for a team or a project, not both.");
      if (teamId) await own(tx, teams).load(teamId, "team");
      if (projectId) found(await unmerged(tx, projects, projectId), "project");
      const id = crypto.randomUUID();
      const isTaken = (await budgetRows(tx)).some((row) => row.teamId === teamId && row.projectId === projectId);
      if (isTaken || !(await own(tx, budgets).addNew([{ id, teamId, projectId, ...limit }]))) {
        const owner = teamId ? "team" : projectId ? "project" : "workspace";
        throw new ServiceError("invalid", `This ${owner} already has a budget. Change that one.`);
      }
      await checkAlertsNow(tx);
      return { id };
    }),
});

export const updateBudget = defineService({
  role: "member",
  input: budgetChange.extend(byId.shape),
  run: (context, { id, ...change }) =>
    atomically(context, async (tx) => {
      const saved = await own(tx, budgets).load(id, "budget");
      const isNewAmount = (change.monthlyUsd ?? saved.monthlyUsd) !== saved.monthlyUsd;
      await own(tx, budgets).update(id, { ...change, setAt: isNewAmount ? new Date() : saved.setAt });
      await checkAlertsNow(tx);
      return { id };
    }),
});

export const deleteBudget = defineService({
  role: "member",
  input: byId,
  async run(context, { id }) {
    found(await own(context, budgets).delete(id), "budget");
  },
});
