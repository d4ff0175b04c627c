import { z } from "zod";

// A change's result is stored and sent by the REST API in this one shape. A field added later is optional.

const number = z.number();
const spread = z.object({ low: number, mid: number, high: number });

export const adoptionStatus = z.enum([
  "adopted",
  "partly",
  "went-back",
  "not-adopted",
  "already",
  "no-baseline",
  "no-sign",
]);

export const verdict = z
  .enum([
    "confirmed",
    "costs-more",
    "unclear",
    "not-adopted",
    "already",
    "no-baseline",
    "no-sign",
    "invisible",
    "pending",
  ])
  .describe('Only "confirmed" and "costs-more" count towards a total. Only they and "unclear" have adopters.');

const person = z.object({
  personId: z.string().nullable(),
  status: adoptionStatus,
  since: z.string().nullable().describe("The day of their first trace under the new setting."),
  traces: z.object({ new: number, old: number, silent: number }).describe("Since the date, by the setting they show."),
  before: z.string().nullable().describe("Their old setting as the logs show it, in a few words."),
  exampleTraceId: z.string().nullable().describe("Their latest trace that shows either setting."),
  savedUsd: spread.nullable(),
});

const side = z.object({ from: z.string(), to: z.string(), traces: number, requests: number, usd: number });

export const changeResult = z.object({
  verdict,
  people: z.array(person),
  saving: z
    .object({
      usd: spread,
      share: spread.describe("Of what that work would have cost without the change."),
      paidUsd: number,
      traces: number,
      seatValueUsd: number.describe("The part of the middle that was on subscriptions. It is in no total."),
    })
    .nullable()
    .describe("Over the adopters' traces. Null without adopters, or with too little to compare."),
  leftOut: z
    .object({ unpricedCalls: number, unmatchedTraces: number, claimedElsewhere: number })
    .describe(
      "Of the adopters' work. `claimedElsewhere` are traces that count for a later change of the same setting.",
    ),
  bill: z
    .object({
      before: side,
      after: side,
      weeklyUsd: z
        .object({ before: number, work: number, change: number, other: number, after: number })
        .describe("From the one to the other, by the number of requests, this change, and all else."),
    })
    .nullable()
    .describe("Everyone's recorded bill around the date, adopters or not. It is no saving."),
});

export type AdoptionStatus = z.output<typeof adoptionStatus>;
export type Verdict = z.output<typeof verdict>;
export type ChangeResult = z.output<typeof changeResult>;

/** The cash that a change saved on one day. */
export type DayTotal = z.output<typeof spread> & { day: string };
