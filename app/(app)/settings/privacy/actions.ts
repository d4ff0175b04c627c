"use server";

import { previewTextRule, setTextRule } from "@/lib/server/services/text/rule";
import { action, quietAction } from "@/lib/server/web/action";

export const tryTextRule = quietAction(previewTextRule);
export const saveTextRule = action(setTextRule);
