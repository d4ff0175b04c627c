"use server";

import { setTimeZone } from "@/lib/server/services/workspaces/time-zone";
import { action } from "@/lib/server/web/action";

export const saveTimeZone = action(setTimeZone);
