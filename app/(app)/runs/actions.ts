"use server";

import type { RunRequest } from "@/lib/reports/run/shape";
import { quoteRun } from "@/lib/server/services/runs/estimate";
import { quotePaired, startPaired } from "@/lib/server/services/runs/paired";
import { resumeRun } from "@/lib/server/services/runs/resume";
import { startRun } from "@/lib/server/services/runs/start";
import { discardTaskFile } from "@/lib/server/services/runs/task-files";
import { action, quietAction } from "@/lib/server/web/action";

const runPage = ({ id }: { id: string }) => `/runs/${id}`;

export const askEstimate = quietAction(quoteRun);
export const askPairedEstimate = quietAction(quotePaired);
export const removeTaskFile = quietAction(discardTaskFile);
export const continueRun = action(resumeRun);
export const beginPaired = action(startPaired, runPage);

export async function beginRun(request: RunRequest & { title: string }) {
  return action(startRun, runPage)({ ...request, sample: false });
}
