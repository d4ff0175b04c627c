import { z } from "zod";
import type { Advice } from "@/lib/engine/plan/advice";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import type { Published } from "../header";
import { dayInput, titleInput } from "../inputs";
import type { Period } from "./period";
import type { Brief, Filter, Names, ReviewReport, StoredReport } from "./report";

const filterValue = z
  .string()
  .max(2_000)
  .transform((text) => text || undefined)
  .optional();

export const reviewRequest = z.object({
  title: titleInput,
  from: dayInput,
  to: dayInput,
  filter: z
    .object({
      ...{ project: filterValue, agent: filterValue, model: filterValue },
      ...{ person: filterValue, team: filterValue, tag: filterValue },
    })
    .default({}),
  tagKey: filterValue.describe("The tag whose values to group by. Without it, the commonest."),
  /** Reviews the sample traces in place of the real ones. */
  generated: z.boolean().default(false),
});

/** What the labels and groups of a report stand for. */
export interface ReviewSources {
  names: Names;
  /** By label. Titles are looked up, so that they go when their trace does. */
  traceIds: Record<string, string>;
  /** In the order of the report's groups. */
  groups: { agent: string; project: string; comparisonId: string | null }[];
  /** The label of each project that has a decision on a group, which outlives the groups at a refresh. */
  projects?: Record<string, string | null>;
  unpricedModels?: (string | null)[];
}

export interface StoredReview {
  input: { period: Period; filter: Filter; tagKey?: string };
  /** `advice` is what each group's search found, by its comparison's id. */
  result: { report: StoredReport; brief?: Brief; sources: ReviewSources; advice: Record<string, Advice> };
}

export type ReviewView = Published &
  StoredReview["input"] & { report: ReviewReport | null; names: Names; choice: ChoiceName };
