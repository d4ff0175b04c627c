import type { ExpectedCall } from "@/lib/engine/replay/estimate-writing";
import { comparisonRequest } from "@/lib/reports/comparison/shape";
import { ServiceError } from "../error";
import { defineService } from "../service";
import { loadTraceVersion } from "../traces/load-version";
import { quoteCalls } from "../written/quote";
import { readOnlyStore } from "../written/store";
import { runHosted } from "./host";
import { resolveComparison } from "./request";

/** What a comparison's writer would be paid, and who would see the text. It calls no model. */
export const quoteComparison = defineService({
  role: "member",
  input: comparisonRequest,
  async run(context, asked) {
    const { request, chosen } = await resolveComparison(context, asked);
    const { writer } = request;
    if (!writer) throw new ServiceError("invalid", "Without a summarising model, a comparison costs nothing.");
    const expected: ExpectedCall[][] = [];
    for (const { traceId, versionId } of chosen) {
      const packed = await loadTraceVersion(context, { versionId });
      const input = { packed, request: { ...request, writer } };
      expected.push(await runHosted(context, readOnlyStore(context, traceId), "estimateStoredTrace", input));
    }
    return quoteCalls(expected.flat(), writer, request.pricing);
  },
});
