"use server";

import { comparisonHref } from "@/components/comparison/href";
import { HOME } from "@/components/shell/lists";
import { quoteActionCheck } from "@/lib/server/services/action-checks/estimate";
import { startActionCheck } from "@/lib/server/services/action-checks/start";
import { compareChoice } from "@/lib/server/services/comparisons/choose-traces";
import { quoteComparison } from "@/lib/server/services/comparisons/estimate";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { deleteSamples } from "@/lib/server/services/samples/delete";
import { loadSamples } from "@/lib/server/services/samples/load";
import { draftStateSchema } from "@/lib/server/services/written/draft-schema";
import { action, quietAction } from "@/lib/server/web/action";

/** At the minimum of facts kept that the reader had chosen on the comparison before. */
const comparisonAt =
  (floor?: number) =>
  ({ id }: { id: string }) =>
    comparisonHref(id, floor);

export async function beginComparison(request: Parameters<typeof startComparison>[1], floor?: number) {
  return action(startComparison, comparisonAt(floor))(request);
}

export async function beginComparisonOfChoice(request: Parameters<typeof compareChoice>[1], floor?: number) {
  return action(compareChoice, comparisonAt(floor))(request);
}

export const askWriterEstimate = quietAction(quoteComparison);
export const askSchemaDraft = quietAction(draftStateSchema);
export const askCheckEstimate = quietAction(quoteActionCheck);
export const beginActionCheck = action(startActionCheck);
export const trySamples = action(loadSamples, comparisonAt());
export const removeSamples = action(deleteSamples, () => HOME);
