import { z } from "zod";
import { decisions } from "@/db/schema/reviews";
import { DEFAULT_CHOICE } from "@/lib/engine/plan/floors";
import { CHOICES as PLAN_CHOICES } from "@/lib/engine/plan/lever";
import { dayInput } from "@/lib/reports/inputs";
import { settingOf } from "@/lib/reports/review/plan";
import { CHOICES } from "@/lib/reports/review/report";
import { followDecision, fromItem } from "../changes/record";
import { found, ServiceError } from "../error";
import { itemIn } from "../plans/current";
import { loadReport } from "../report-store/rows";
import { atomically, defineService } from "../service";
import { listDecisionOwners } from "./options";

/** Decides on one item of a review's plan, at the value that it has in one choice. It replaces the decision on that item. */
export const decide = defineService({
  role: "member",
  input: z.object({
    id: z.uuid(),
    agent: z.string(),
    item: z.string(),
    among: z.enum(PLAN_CHOICES).default(DEFAULT_CHOICE),
    choice: z.string().pipe(z.enum(CHOICES, "Choose adopt, test or reject.")),
    ownerId: z.string(),
    day: dayInput,
  }),
  async run(context, { id, agent, item, among, ...chosen }) {
    const { report, input, state } = await loadReport(context, "review", id, "report");
    const advised = itemIn(report?.plan, { agent, choice: among, itemId: item });
    if (!advised) throw new ServiceError("invalid", "The review no longer recommends this. Reload the page.");
    if (!(await listDecisionOwners(context, {})).some((member) => member.id === chosen.ownerId))
      throw new ServiceError("invalid", "The owner must be a member of this workspace.");

    const { low, high } = advised.saving.share;
    const decision = { ...chosen, spec: advised.spec, setting: settingOf(advised), predictedSaving: { low, high } };
    const row = { ...decision, workspaceId: context.workspaceId, reviewId: id, agent, item, project: "" };
    const target = [decisions.reviewId, decisions.agent, decisions.project, decisions.item];
    const { person, team, project, tag } = input.filter;
    await atomically(context, async (tx) => {
      const saved = await tx.db.insert(decisions).values(row).onConflictDoUpdate({ target, set: decision }).returning();
      const change = { ...fromItem(agent, advised), day: chosen.day, filter: { person, team, project, tag } };
      const adopted = chosen.choice === "adopt" ? { ...change, generated: state.generated } : null;
      await followDecision(tx, found(saved, "decision").id, adopted);
    });
  },
});
