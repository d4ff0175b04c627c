import { expect, test, vi } from "vitest";
import { reviewRepeats } from "@/db/schema/reviews";
import { own } from "@/lib/server/services/own";
import { listReports } from "@/lib/server/services/reports/list";
import { listRepeats, repeatReview, startDueReviews } from "@/lib/server/services/reviews/repeat";
import { raisedAt, signal, spend } from "./alerting";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const march = (day: number) => `2026-03-${String(day).padStart(2, "0")}`;

test("a review repeats once on the morning after each period that had calls, and says when it is ready", async () => {
  const context = await newWorkspace();
  const weekly = await repeatReview(context, { every: "week" });
  expect(await repeatReview(context, { every: "week", title: "" })).toEqual(weekly);
  await repeatReview(context, { every: "month", title: "Bill" });
  await repeatReview(context, { every: "week", filter: { agent: "codex" } });
  const reviewsAt = async (when: string) => {
    await Promise.all([1, 2].map(() => startDueReviews(context, { signal, now: Date.parse(when) })));
    return (await listReports(context, { page: 1, kind: "review" })).rows.map(({ title }) => title).sort();
  };
  await spend(context, march(8), 6);
  await own(context, reviewRepeats).update(undefined, { doneUntil: "2026-02-28" });

  const week = "Weekly review, Mar 2 to Mar 8, 2026";
  expect(await reviewsAt("2026-03-09T08:00Z")).toEqual([]);
  expect(await reviewsAt("2026-03-09T09:00Z")).toEqual([week]);
  expect(await reviewsAt("2026-03-12T09:00Z")).toEqual([week]);
  const [ready] = await vi.waitUntil(
    async () => {
      const raised = await raisedAt(context, new Date().toISOString());
      return raised.length > 0 && raised;
    },
    { timeout: 60_000, interval: 200 },
  );
  const [{ lastReviewId }] = await listRepeats(context, {});
  expect(ready).toMatchObject({
    title: `${week} is ready`,
    detail: "$6.00 spent.",
    path: `/w/${context.workspaceId.slice(0, 8)}/reviews/${lastReviewId}`,
  });
  expect(await reviewsAt("2026-04-01T09:00Z")).toEqual(["Bill, Mar 1 to Mar 31, 2026", week]);
});
