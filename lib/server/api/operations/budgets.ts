import { z } from "zod";
import { alertRulesInput } from "@/lib/reports/alerts";
import { pageOf, pageQuery } from "@/lib/reports/schemas/common";
import { alertFilter, dismissAlerts, listAlerts } from "@/lib/server/services/alerts/list";
import { getAlertRules, rulesChange, setAlertRules } from "@/lib/server/services/alerts/rules";
import {
  budgetChange,
  createBudget,
  deleteBudget,
  newBudget,
  updateBudget,
} from "@/lib/server/services/budgets/change";
import { getBudgetChoices, listBudgets } from "@/lib/server/services/budgets/list";
import { found } from "@/lib/server/services/error";
import type { Context } from "@/lib/server/services/service";
import { operation, toPage } from "../operation";
import { alertBody, budgetBody } from "../schemas/budgets";

const getBudget = async (context: Context, { id }: { id: string }) =>
  found(await listBudgets(context, { id }), "budget");

const owners = z.array(z.object({ id: z.uuid(), name: z.string() }));

export const budgets = {
  list: operation({
    ...{ method: "get", path: "/budgets", summary: "List the budgets, with this month's spend and forecast" },
    response: z.object({ data: z.array(budgetBody) }),
    run: async (context) => ({ data: await listBudgets(context, {}) }),
  }),
  choices: operation({
    ...{ method: "get", path: "/budgets/choices", summary: "List the teams and projects that have no budget" },
    response: z.object({ workspace: z.boolean(), teams: owners, projects: owners }),
    run: (context) => getBudgetChoices(context, {}),
  }),
  create: operation({
    ...{ method: "post", path: "/budgets", summary: "Set a monthly budget for the workspace, a team or a project" },
    ...{ status: 201, body: newBudget, response: budgetBody },
    run: async (context, { body }) => getBudget(context, await createBudget(context, body)),
  }),
  get: operation({
    ...{ method: "get", path: "/budgets/{id}", summary: "Get a budget", response: budgetBody },
    run: getBudget,
  }),
  update: operation({
    ...{ method: "patch", path: "/budgets/{id}", summary: "Change a budget's amount or warning" },
    ...{ body: budgetChange, response: budgetBody },
    run: async (context, { id, body }) => getBudget(context, await updateBudget(context, { ...body, id })),
  }),
  delete: operation({
    ...{ method: "delete", path: "/budgets/{id}", summary: "Delete a budget. Its alerts stay" },
    run: (context, { id }) => deleteBudget(context, { id }),
  }),
};

export const alerts = {
  list: operation({
    ...{ method: "get", path: "/alerts", summary: "List alerts, newest first" },
    ...{ query: pageQuery.extend(alertFilter.shape), response: pageOf(alertBody) },
    run: async (context, { query }) => toPage(query.page, await listAlerts(context, query)),
  }),
  dismiss: operation({
    ...{ method: "post", path: "/alerts/{id}/dismiss", summary: "Dismiss an alert for everyone" },
    run: (context, { id }) => dismissAlerts(context, { ids: [id] }),
  }),
  rules: operation({
    ...{ method: "get", path: "/alerts/rules", summary: "Get which alerts are on, and their limits" },
    response: alertRulesInput,
    run: (context) => getAlertRules(context, {}),
  }),
  setRules: operation({
    ...{ method: "patch", path: "/alerts/rules", summary: "Change which alerts are on, or their limits" },
    ...{ body: rulesChange, response: alertRulesInput },
    run: (context, { body }) => setAlertRules(context, body),
  }),
};
