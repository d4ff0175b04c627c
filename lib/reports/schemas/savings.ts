import { z } from "zod";
import { verdict } from "@/lib/engine/plan/changes/shape";
import { count, range } from "./common";

const savedUsd = range.extend({ mid: z.number() }).nullable();

/** What the changes made by the end of a review's period saved. Null where nothing is claimed. */
export const periodSavings = z.object({
  changes: z.array(
    z.object({
      title: z.string(),
      agent: z.string(),
      day: z.string(),
      verdict,
      method: z.enum(["replay", "matched"]),
      adopters: count,
      people: count,
      savedUsd,
    }),
  ),
  savedUsd,
  toDateUsd: savedUsd,
});

export type PeriodSavings = z.output<typeof periodSavings>;
