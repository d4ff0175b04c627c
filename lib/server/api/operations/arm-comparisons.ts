import { z } from "zod";
import { armComparisonRequest } from "@/lib/reports/arms/shape";
import { published } from "@/lib/reports/header";
import { armComparisonBody, armComparisonSummary, armTrial } from "@/lib/reports/schemas/arm-comparison";
import { testResult } from "@/lib/reports/schemas/test-result";
import { openExperimentReport } from "@/lib/server/services/arm-comparisons/experiment";
import { getArmComparison, getArmVerdict, listArmTrials } from "@/lib/server/services/arm-comparisons/get";
import { startArmComparison } from "@/lib/server/services/arm-comparisons/start";
import { getTestResult } from "@/lib/server/services/arm-comparisons/test";
import { operation } from "../operation";
import { reportOperations } from "./reports";

const { common, start } = reportOperations("arm-comparison", {
  path: "/arm-comparisons",
  body: armComparisonBody,
  summary: armComparisonSummary,
  get: getArmComparison,
  summarize: async (context, header) => ({ ...published(header), verdict: await getArmVerdict(context, header.id) }),
});

export const armComparisons = {
  ...common,
  start: start({ summary: "Compare two or more sets of traces", body: armComparisonRequest }, startArmComparison),
  ofExperiment: operation({
    method: "post",
    path: "/experiments/{id}/report",
    summary: "Get the comparison of an experiment's variants, and start it if there is none",
    response: armComparisonBody,
    run: async (context, { id }) => getArmComparison(context, await openExperimentReport(context, { id })),
  }),
  resultOfExperiment: operation({
    method: "get",
    path: "/experiments/{id}/result",
    summary: "Get what a gateway test has shown so far: verdict, savings, progress and recalls",
    response: testResult,
    run: (context, { id }) => getTestResult(context, { id }),
  }),
  traces: operation({
    method: "get",
    path: "/arm-comparisons/{id}/traces",
    summary: "List the figures of each trace in each set",
    response: z.object({ data: z.array(armTrial) }),
    run: async (context, { id }) => ({ data: await listArmTrials(context, { id }) }),
  }),
};
