import { z } from "zod";
import { specText } from "@/lib/engine/strategies/spec";
import type { Published } from "../header";
import { dayInput, tagFilter, titleInput } from "../inputs";
import type { TraceSet } from "../schemas/arm-comparison";
import type { ArmFigures, TrialRow } from "./report";
import { MAX_SETS } from "./sets";
import type { ArmReport } from "./words";

const filterValue = z.string().min(1).max(2_000).optional();

export const traceSet = z
  .strictObject({
    name: z.string().trim().max(100).optional(),
    tags: tagFilter,
    model: filterValue,
    project: filterValue,
    from: dayInput.optional().describe("The first day, in UTC, on which its traces began."),
    to: dayInput.optional().describe("The last such day."),
    priceAs: filterValue.describe("The model that it ran on, for calls whose log names none."),
    spec: specText.optional().describe("The strategy that it ran under. The baseline is replayed under it."),
  })
  .refine(({ from, to }) => !from || !to || from <= to, "A set's period ends before it starts.");

export const armComparisonRequest = z.strictObject({
  title: titleInput,
  sets: z
    .array(traceSet)
    .min(2, "Give at least two sets.")
    .max(MAX_SETS, `Give at most ${MAX_SETS} sets.`)
    .describe("The first is the baseline."),
  generated: z.boolean().default(false).describe("Compares sample traces in place of real ones."),
});

export interface StoredArms {
  /** The baseline comes first. `experimentId` is the gateway experiment whose arms they are. */
  input: { sets: TraceSet[]; experimentId?: string };
  /** `inputs` is a fingerprint of the traces, outcomes and prices behind the figures. */
  result: { figures: ArmFigures; trials: TrialRow[]; inputs: string };
}

export type ArmsView = Published & StoredArms["input"] & { report: ArmReport | null; outdated: boolean };
