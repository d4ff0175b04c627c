import { z } from "zod";
import { startComparison } from "../comparisons/start";
import { defineService } from "../service";
import { uploadFile } from "../traces/upload";

const SAMPLE_SPECS = [
  "full-history",
  "window",
  "mask:keep=10,every=1",
  "mask:keep=10,every=25,breakpoint=true",
  "summary",
  "state",
];

/** Imports the generated logs as any upload would be, and starts a comparison of them. */
export const loadSamples = defineService({
  role: "member",
  input: z.object({}),
  async run(context) {
    const traceIds: string[] = [];
    for (const file of await context.threads.run("generateSamples", undefined)) {
      for (const result of await uploadFile(context, { ...file, generated: true })) {
        if (result.status === "failed") throw new Error(`A sample could not be imported: ${result.error}`);
        traceIds.push(...result.traces.map(({ id }) => id));
      }
    }
    return startComparison(context, { title: "Three sample coding agents", traceIds, specs: SAMPLE_SPECS });
  },
});
