import type { Origin } from "@/lib/gateway/types";
import { planItemKey } from "@/lib/reports/experiment/kind";
import { KINDS } from "@/lib/reports/registry";
import { ServiceError } from "../error";
import { loadReport, loadState } from "../report-store/rows";
import { defineService } from "../service";

/** An item of a stored plan, as a test that is made from it keeps it. */
export const getPlanItem = defineService({
  role: "viewer",
  input: planItemKey,
  async run(context, key): Promise<Origin> {
    const { reportId: id, agent, choice, itemId } = key;
    const { kind } = await loadState(context, { id });
    const plan =
      kind === "review"
        ? (await loadReport(context, kind, id, "report")).report?.plan
        : (await loadReport(context, "comparison", id, "plan")).plan;
    const items = plan?.agents.find((own) => own.agent === agent)?.choices[choice].items;
    const item = items?.find(({ id }) => id === itemId);
    if (!item?.spec)
      throw new ServiceError("not-found", "The plan has no such item to test. It may have been refreshed.");
    const { title, spec, saving, retention } = item;
    return { ...key, path: `${KINDS[kind].path}/${id}?choice=${choice}`, title, spec, saving, retention };
  },
});
