import { and, eq, gt, inArray } from "drizzle-orm";
import { reports } from "@/db/schema/reports";
import { reviewRepeats } from "@/db/schema/reviews";
import { formatChange } from "@/lib/engine/format";
import { PATHS } from "../../alert-paths";
import { own } from "../../own";
import { headersOf } from "../../reports/list";
import type { Check } from "./finding";

const NEWS_DAYS = 31;

/** Nobody is waiting at the page of a review that started by itself. */
export const checkReviews: Check = async (context, { now }) => {
  const isNews = and(
    eq(reports.workspaceId, context.workspaceId),
    inArray(reports.id, own(context, reviewRepeats).select({ id: reviewRepeats.lastReviewId })),
    inArray(reports.status, ["done", "failed"]),
    gt(reports.createdAt, new Date(now - NEWS_DAYS * 86_400_000)),
  );
  return (await headersOf(context, isNews)).map(({ id, title, status, answer, change }) => ({
    kind: "review",
    title: `${title} ${status === "done" ? "is ready" : "could not be made"}`,
    detail:
      status === "done"
        ? `${answer}${change ? `, ${formatChange(change.low)} on as many days before` : ""}.`
        : "Its page says why, and can start it again.",
    path: PATHS.review(id),
    figures: { reviewId: id },
    key: `review ${id}`,
    silentDays: NEWS_DAYS + 1,
  }));
};
