import type { Origin } from "@/lib/gateway/types";
import { planItemKey } from "@/lib/reports/experiment/kind";
import { KINDS } from "@/lib/reports/registry";
import { ServiceError } from "../error";
import { itemIn, storedPlan } from "../plans/current";
import { loadReport, loadState } from "../report-store/rows";
import { type Context, defineService } from "../service";

async function planAt(context: Context, id?: string) {
  if (!id) return { plan: (await storedPlan(context))?.plan, path: "/plan" };
  const { kind } = await loadState(context, { id });
  const plan =
    kind === "review"
      ? (await loadReport(context, kind, id, "report")).report?.plan
      : (await loadReport(context, "comparison", id, "plan")).plan;
  return { plan, path: `${KINDS[kind].path}/${id}` };
}

/** An item of a stored plan, as a test that is made from it keeps it. */
export const getPlanItem = defineService({
  role: "viewer",
  input: planItemKey,
  async run(context, key): Promise<Origin> {
    const { plan, path } = await planAt(context, key.reportId);
    const item = itemIn(plan, key);
    if (!item?.spec)
      throw new ServiceError("not-found", "The plan has no such item to test. It may have been refreshed.");
    const { title, spec, saving, retention } = item;
    return { ...key, path: `${path}?choice=${key.choice}`, title, spec, saving, retention };
  },
});
