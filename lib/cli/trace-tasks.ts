import { LogReader, type SessionPlan } from "@/lib/importers/log-reader";
import type { ListedFile } from "@/lib/importers/paths";
import type { ComparisonRequest } from "@/lib/replay/compare";
import type { StepRow } from "@/lib/replay/replay-trace";
import type { WriterHost } from "@/lib/replay/writer";

// What the commands do for each file and each trace, in their own thread or in a pool's.

const reader = new LogReader();

export const load = (session: SessionPlan) => reader.load(session);

export const survey = ({ file, usageOnly }: { file: ListedFile; usageOnly: boolean }) => reader.survey(file, usageOnly);

export interface CompareInput {
  session: SessionPlan;
  request: ComparisonRequest;
  perStep?: boolean;
}

/** A host cannot be sent to another thread. */
export async function compare({ session, request, perStep }: CompareInput, host?: WriterHost) {
  // The tokenizer takes a third of a second to load, which a survey has no need of.
  const { compareTrace, compareWritten } = await import("@/lib/replay/compare");
  const trace = load(session);
  const steps = request.specs.map((): StepRow[] => []);
  const onStep = perStep ? (strategy: number, row: StepRow) => steps[strategy]?.push(row) : undefined;
  const comparison = host ? await compareWritten(trace, request, host, onStep) : compareTrace(trace, request, onStep);
  return { comparison, steps, warnings: trace.warnings.map((warning) => `${trace.name}: ${warning}`) };
}
