import { z } from "zod";
import { published } from "@/lib/reports/header";
import { EVERY } from "@/lib/reports/review/repeat";
import { reviewRequest } from "@/lib/reports/review/shape";
import { instant } from "@/lib/reports/schemas/common";
import { reviewBody, reviewReport } from "@/lib/reports/schemas/review";
import { found } from "@/lib/server/services/error";
import { getReview } from "@/lib/server/services/reviews/get";
import { deleteRepeat, listRepeats, repeatRequest, repeatReview } from "@/lib/server/services/reviews/repeat";
import { startReview } from "@/lib/server/services/reviews/start";
import { operation } from "../operation";
import { reportOperations } from "./reports";

const state = z.object({
  id: z.uuid(),
  title: z.string(),
  status: z.enum(["running", "done", "failed", "cancelled"]),
  error: z.string().nullable(),
  progress: z.number().describe("From 0 to 1."),
  generated: z.boolean(),
  createdAt: instant,
  finishedAt: instant.nullable(),
});

const filter = z.record(z.string(), z.string().optional());

const { common, start } = reportOperations("review", {
  path: "/reviews",
  body: state.extend({
    period: z.object({ from: z.iso.date(), to: z.iso.date() }),
    filter,
    report: reviewReport.nullable().describe("Null until it is first done."),
    names: reviewBody.shape.names,
  }),
  summary: state.extend({ scope: z.string(), answer: z.string().nullable() }),
  hasPlan: true,
  get: getReview,
  summarize: async (_, header) => ({ ...published(header), scope: header.scope, answer: header.answer }),
});

const repeatBody = z.object({
  id: z.uuid(),
  title: z.string(),
  every: z.enum(EVERY),
  filter,
  nextOn: z.iso.date().describe("The day on which its next review starts."),
  lastReviewId: z.uuid().nullable(),
  createdAt: instant,
});

const path = "/repeating-reviews";

export const reviews = {
  ...common,
  start: start({ summary: "Start a review of a period's spend, with a plan", body: reviewRequest }, startReview),
  listRepeating: operation({
    ...{ method: "get", path, summary: "List the reviews that repeat" },
    response: z.object({ data: z.array(repeatBody) }),
    run: async (context) => ({ data: await listRepeats(context, {}) }),
  }),
  repeat: operation({
    ...{ method: "post", path, summary: "Have a review made after each week or month" },
    ...{ status: 201, body: repeatRequest, response: repeatBody },
    async run(context, { body }) {
      const { id } = await repeatReview(context, body);
      const made = (await listRepeats(context, {})).filter((repeat) => repeat.id === id);
      return found(made, "repeating review");
    },
  }),
  stopRepeating: operation({
    ...{ method: "delete", path: `${path}/{id}`, summary: "Stop a review from repeating. Those it made stay" },
    run: (context, { id }) => deleteRepeat(context, { id }),
  }),
};
