"use server";

import { createExperiment } from "@/lib/server/services/experiments/create";
import { changeStage } from "@/lib/server/services/experiments/stage";
import { updateExperiment } from "@/lib/server/services/experiments/update";
import { action } from "@/lib/server/web/action";

export const beginExperiment = action(createExperiment, ({ id }) => `/gateway/${id}`);
export const changeExperiment = action(updateExperiment);
export const moveToStage = action(changeStage);
