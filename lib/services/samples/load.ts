import { z } from "zod";
import { startComparison } from "../comparisons/start";
import { startRun } from "../runs/start";
import { defineService } from "../service";
import { uploadFile } from "../traces/upload";
import { sampleRuns } from "./find";

const SAMPLE_SPECS = [
  "full-history",
  "window",
  "mask:keep=10,every=1",
  "mask:keep=10,every=25,breakpoint=true",
  "summary",
  "state",
];

const SAMPLE_RUN = {
  title: "The rule-based agent in the warehouse",
  sample: true,
  agents: [{ model: "reference" }],
  plan: {
    environment: "warehouse",
    specs: ["full-history", "window:steps=5", "summary:steps=25", "state"],
    steps: [200],
    seeds: 3,
  },
};

/** Imports the generated logs as any upload would be, and starts a comparison of them and a run. */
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
    const comparison = await startComparison(context, {
      title: "Three sample coding agents",
      traceIds,
      specs: SAMPLE_SPECS,
    });
    if ((await sampleRuns(context)).length === 0) await startRun(context, SAMPLE_RUN);
    return comparison;
  },
});
