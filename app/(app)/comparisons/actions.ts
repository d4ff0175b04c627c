"use server";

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

const comparisonPage = ({ id }: { id: string }) => `/comparisons/${id}`;

export const beginComparison = action(startComparison, comparisonPage);
export const beginComparisonOfChoice = action(compareChoice, comparisonPage);
export const askWriterEstimate = quietAction(quoteComparison);
export const askSchemaDraft = quietAction(draftStateSchema);
export const askCheckEstimate = quietAction(quoteActionCheck);
export const beginActionCheck = action(startActionCheck);
export const trySamples = action(loadSamples, comparisonPage);
export const removeSamples = action(deleteSamples, () => HOME);
