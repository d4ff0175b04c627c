import { z } from "zod";
import { toComparisonBody } from "@/lib/reports/comparison/export";
import { comparisonRequest } from "@/lib/reports/comparison/shape";
import { cursorQuery, sliceOf } from "@/lib/reports/schemas/common";
import { comparisonBody, comparisonStep, comparisonSummary } from "@/lib/reports/schemas/comparison";
import { callQuote } from "@/lib/reports/schemas/written";
import { quoteComparison } from "@/lib/server/services/comparisons/estimate";
import { getComparison } from "@/lib/server/services/comparisons/get";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { listComparisonSteps } from "@/lib/server/services/comparisons/steps";
import { operation } from "../operation";
import { reportOperations } from "./reports";

const { common, start } = reportOperations("comparison", {
  path: "/comparisons",
  body: comparisonBody,
  summary: comparisonSummary,
  hasFloor: true,
  hasPlan: true,
  get: async (context, asked) => toComparisonBody(await getComparison(context, asked)),
});

const body = z.strictObject(comparisonRequest.shape);

export const comparisons = {
  ...common,
  start: start(
    { summary: 'Start a comparison of some strategies, or with specs: "search" a search that makes a plan', body },
    startComparison,
  ),
  estimate: operation({
    method: "post",
    path: "/comparisons/estimate",
    summary: "Estimate what a comparison's summarising model would cost. It calls no model",
    body,
    response: callQuote,
    run: (context, { body }) => quoteComparison(context, body),
  }),
  steps: operation({
    method: "get",
    path: "/comparisons/{id}/steps",
    summary: "List the agent's calls under each strategy",
    query: cursorQuery,
    response: sliceOf(comparisonStep),
    run: (context, { id, query }) => listComparisonSteps(context, { id, ...query }),
  }),
};
