import { describe, expect, test } from "vitest";
import { generateLog } from "@/lib/engine/lab/samples";
import { addComment } from "@/lib/server/services/comments/add";
import { deleteComment } from "@/lib/server/services/comments/delete";
import { listComments } from "@/lib/server/services/comments/list";
import { deleteReport } from "@/lib/server/services/reports/delete";
import { listReports } from "@/lib/server/services/reports/list";
import { refreshReport } from "@/lib/server/services/reports/refresh";
import { getReview } from "@/lib/server/services/reviews/get";
import { getReviewOptions } from "@/lib/server/services/reviews/options";
import { startReview } from "@/lib/server/services/reviews/start";
import { deleteSamples } from "@/lib/server/services/samples/delete";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const SEPTEMBER = { from: "2026-09-01", to: "2026-09-30" };
const near = (value) => expect.closeTo(value, 8);

/** A generated log is dated September 15. */
async function upload(context, { seed = 1, steps = 8, day = "2026-09-15", generated = false, format = undefined }) {
  const { name, bytes } = generateLog({ seed, steps, format });
  const moved = Buffer.from(Buffer.from(bytes).toString().replaceAll("2026-09-15", day));
  return (await uploadFile(context, { name, bytes: moved, generated }))[0].traces[0];
}

async function until(context, { id }) {
  await expect.poll(async () => (await getReview(context, { id })).status, { timeout: 50_000 }).toBe("done");
  return getReview(context, { id });
}

const reviewed = async (context, input) => until(context, await startReview(context, { ...SEPTEMBER, ...input }));

test("a review holds the real traces that match, and keeps their text out of its report", async () => {
  const context = await newWorkspace();
  const claude = await upload(context, {});
  const codex = await upload(context, { seed: 2, format: "codex" });
  const earlier = await upload(context, { seed: 3, day: "2026-08-20" });
  const sample = await upload(context, { seed: 4, generated: true, day: "2026-09-25" });
  const { period, choices } = await getReviewOptions(context, {});
  expect(period).toEqual({ from: "2026-08-17", to: "2026-09-15" });

  const all = await reviewed(context, {});
  expect(all.report).toMatchObject({
    spendUsd: near(claude.costUsd + codex.costUsd),
    previousUsd: near(earlier.costUsd),
  });
  expect(JSON.stringify(all.names)).toMatch(/ledgerline/);
  expect(JSON.stringify(all.report)).not.toMatch(/ledgerline|parcelpath|proration|Tester/);

  const project = choices.project.find(({ name }) => name.includes("parcelpath")).id;
  const model = choices.model.find(({ id }) => id.startsWith("gpt")).id;
  for (const filter of [{ agent: "codex", person: context.actor.userId }, { project }, { model }])
    expect((await reviewed(context, { filter })).report.spendUsd).toEqual(near(codex.costUsd));
  expect((await reviewed(context, { filter: { tag: "no=such" } })).report).toMatchObject({ traces: 0, spendUsd: null });

  const generated = await reviewed(context, { generated: true });
  expect(generated.report).toMatchObject({ generated: true, spendUsd: near(sample.costUsd) });
  await deleteSamples(context, {});
  expect((await listReports(context, { kind: "review" })).rows.map((row) => row.generated)).toEqual(
    Array(5).fill(false),
  );
});

test("a report stays as it is until it is refreshed, but a deleted trace's title goes at once", async () => {
  const context = await newWorkspace();
  const kept = await upload(context, {});
  const gone = await upload(context, { seed: 2, format: "codex" });
  const { id, report } = await reviewed(context, {});
  await deleteTraces(context, { ids: [gone.id] });
  const stale = await getReview(context, { id });
  expect(stale.report.spendUsd).toBe(report.spendUsd);
  expect(Object.values(stale.names)).toContain("A deleted trace");
  expect(Object.values(stale.links.traceIds)).toEqual([kept.id]);

  await refreshReport(context, { id });
  expect((await until(context, { id })).report.spendUsd).toEqual(near(kept.costUsd));
});

test.each([
  [{ from: "2026-09-02", to: "2026-09-01" }, /ends before/],
  [{ from: "2026-02-30", to: "2026-09-01" }, /Enter a date/],
  [{ from: "2010-01-01", to: "2026-09-01" }, /five years/],
])("the period %o is refused", async (period, message) => {
  await expect(startReview(await newWorkspace(), period)).rejects.toThrow(message);
});

describe("comments", () => {
  test("stay in their workspace, are deleted by their author or an owner, and go with their subject", async () => {
    const [owner, stranger] = [await newWorkspace(), await newWorkspace()];
    const member = { ...owner, actor: { userId: stranger.actor.userId, role: "member" } };
    const subject = { kind: "review", ...(await startReview(owner, SEPTEMBER)) };
    const owners = await addComment(owner, { ...subject, body: " Why so much? " });
    const members = await addComment(member, { ...subject, body: "A long session." });
    expect((await listComments(member, subject)).comments).toMatchObject([
      { body: "Why so much?", mayDelete: false },
      { body: "A long session.", mayDelete: true },
    ]);
    await expect(addComment(stranger, { ...subject, body: "Hello" })).rejects.toMatchObject({ code: "not-found" });
    await expect(addComment(owner, { ...subject, body: " " })).rejects.toThrow("Write a comment first.");
    await expect(deleteComment(member, owners)).rejects.toMatchObject({ code: "forbidden" });
    await deleteComment(owner, members);
    expect((await listComments(owner, subject)).comments).toHaveLength(1);
    await deleteReport(owner, subject);
    await expect(deleteComment(owner, owners)).rejects.toMatchObject({ code: "not-found" });
  });
});
