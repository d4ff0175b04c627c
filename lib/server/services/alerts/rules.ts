import { alertRules } from "@/db/schema/alerts";
import { type AlertRules, alertRulesInput, DEFAULT_RULES } from "@/lib/reports/alerts";
import { own } from "../own";
import { defineService, type Scope } from "../service";

export async function rulesOf(scope: Scope): Promise<AlertRules> {
  return { ...DEFAULT_RULES, ...(await own(scope, alertRules).find())?.rules };
}

export const rulesChange = alertRulesInput.strict().partial();

export const getAlertRules = defineService({ role: "viewer", run: rulesOf });

export const setAlertRules = defineService({
  role: "member",
  input: rulesChange,
  async run(context, change) {
    await own(context, alertRules).put({ rules: { ...(await own(context, alertRules).find())?.rules, ...change } });
    return rulesOf(context);
  },
});
