import { z } from "zod";
import { tagFilter } from "@/lib/reports/inputs";
import { ServiceError } from "../error";
import { defineService, namedFile } from "../service";
import { applyRows } from "./apply";

const scope = {
  tags: tagFilter,
  latest: z
    .boolean()
    .default(false)
    .describe("Where a variant has several traces of a task, the result is the latest one's."),
};

const key = z.string().trim().min(1).optional();

const outcomeRow = z.strictObject({
  traceId: z.uuid().toLowerCase().optional(),
  sessionId: key,
  responseId: key.describe("The id of any of the model's replies."),
  text: key.describe("A passage of the request with which the trace opens."),
  taskId: key
    .nullable()
    .describe("Finds the trace if nothing above is given, and is otherwise attached. Null takes it back."),
  outcome: z
    .number()
    .min(0)
    .max(1)
    .or(z.boolean())
    .nullish()
    .describe("From 0 (failed) to 1 (solved). Null takes it back."),
});

export const outcomesRequest = z.strictObject({ ...scope, outcomes: z.array(outcomeRow).min(1) });

export const attachOutcomes = defineService({
  role: "member",
  input: outcomesRequest,
  run(context, { outcomes, ...scope }) {
    const rows = outcomes.map(({ responseId, outcome, ...row }, index) => ({
      ...row,
      where: `outcomes.${index}`,
      responseIds: responseId ? [responseId] : undefined,
      outcome: typeof outcome === "boolean" ? Number(outcome) : outcome,
    }));
    return applyRows(context, rows, scope);
  },
});

export type OutcomeSummary = Awaited<ReturnType<typeof attachOutcomeFiles>>;

/** The files are read together, and none of them is kept. */
export const attachOutcomeFiles = defineService({
  role: "member",
  input: z.object({ ...scope, files: z.array(namedFile).min(1, "Choose a file.") }),
  async run(context, { files: uploads, ...scope }) {
    const { error, files, skipped } = await context.threads.run("readOutcomeFiles", uploads);
    if (!files) throw new ServiceError("invalid", error);
    const rows = files.flatMap(({ name, rows }) => rows.map((row) => ({ ...row, where: `${name}, ${row.where}` })));
    const summary = await applyRows(context, rows, {
      ...scope,
      ofOneArm: files.some(({ kind }) => kind === "swe-bench"),
    });
    return { ...summary, skipped, files: files.map(({ name, kind, rows }) => ({ name, kind, rows: rows.length })) };
  },
});
