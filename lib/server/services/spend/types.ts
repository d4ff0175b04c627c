import { z } from "zod";
import { storableText } from "@/db/columns";
import type { Billed } from "@/lib/engine/billing/buckets";
import { dayInput, EARLIEST_DAY, LAST_DAY } from "@/lib/reports/inputs";

/** A form sends what is not chosen as an empty value. */
const orNothing = <Schema extends z.ZodType<string, string>>(schema: Schema, about: string) =>
  z
    .string()
    .transform((value) => value || undefined)
    .pipe(schema.optional())
    .optional()
    .describe(about);

const text = (about: string) => orNothing(z.string().max(2_000).transform(storableText), about);

export const spendFilter = z.object({
  person: text("A person's id, or `none`."),
  team: text("A team's id, or `none`."),
  project: text("A project's id or name, or `none`."),
  agent: text("A format's id, such as `codex`."),
  model: text("A model's name, as logged."),
  tag: text("As key=value."),
  generated: z
    .union([z.boolean(), z.stringbool()])
    .optional()
    .describe("Gives the sample data in place of the real spend."),
});

const monthInput = z
  .string()
  .refine(
    (month) => /^\d{4}-(0[1-9]|1[0-2])$/.test(month) && `${month}-01` >= EARLIEST_DAY && month < LAST_DAY,
    "Write a month as YYYY-MM, between the years 2000 and 2199.",
  );

export const spendQuery = spendFilter.extend({
  month: orNothing(monthInput, "As YYYY-MM. Without it or `from`, this month so far."),
  from: orNothing(dayInput, "The first day, in the workspace's time zone."),
  to: orNothing(dayInput, "The last day. Without it, today."),
  tagKey: text("The tag whose values to group by."),
});

export type SpendFilter = z.output<typeof spendFilter>;
export type SpendQuery = z.output<typeof spendQuery>;

export const SPEND_DIMENSIONS = ["person", "team", "project", "agent", "model", "tag"] as const;
export type SpendDimension = (typeof SPEND_DIMENSIONS)[number];

/**
 * `costUsd` is all of it at the workspace's prices. Of that, `cashUsd` is paid for by the token, and `seatValueUsd` by
 * subscriptions. Each is null where it has calls and none of them has a price.
 */
export type SpendAmount = Billed & Record<"cashUsd" | "seatValueUsd", number | null>;
