"use server";

import { planHref } from "@/components/changes/href";
import { deleteChange, moveChange, recordChange } from "@/lib/server/services/changes/record";
import { refreshStanding } from "@/lib/server/services/changes/work";
import { action } from "@/lib/server/web/action";

export const saveChange = action(recordChange);
export const redateChange = action(moveChange);
export const removeChange = action(deleteChange, planHref);
export const workOutAgain = action(refreshStanding);
