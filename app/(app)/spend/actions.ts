"use server";

import { HOME } from "@/components/shell/lists";
import { loadSamples } from "@/lib/server/services/samples/load";
import { action } from "@/lib/server/web/action";

export const seeSampleSpend = action(loadSamples, () => HOME);
