import { expect, test } from "vitest";
import { marksOf } from "@/lib/gateway/marks";
import { outlookOf } from "@/lib/gateway/outlook";
import { drawArm, isInUse } from "@/lib/gateway/stages";

const arms = ["mask", "as-recorded", "window"].map((spec) => ({ name: spec, spec }));
const TESTING = { arms, stage: "testing", rollout: null };
const EVERYONE = { arms, stage: "everyone", rollout: { arm: 2, controlShare: 0.1 } };

/** How many of 300 evenly spread lots fall to each arm. */
function dealt(experiment, onTask = []) {
  const counts = [0, 0, 0];
  for (let lot = 0.5; lot < 300; lot++) counts[drawArm(experiment, onTask, lot / 300).arm]++;
  return counts;
}

test("a lot falls to each variant by its chance, and in a test to those that its task has had least", () => {
  expect(dealt(TESTING)).toEqual([100, 100, 100]);
  expect(dealt(TESTING, [{ arm: 1 }])).toEqual([150, 0, 150]);
  expect(dealt(EVERYONE, [{ arm: 2 }])).toEqual([0, 30, 270]);
  expect(dealt({ ...EVERYONE, stage: "off" })).toEqual([0, 300, 0]);
});

test("a variant that lost stays in use only where the agent names it", () => {
  expect([false, true].map((isPinned) => isInUse(EVERYONE, { arm: 0, isPinned }))).toEqual([false, true]);
});

test.each([
  // $60 in 6 days leaves $40 for 4 days.
  [60, 1, "2027-01-11", "fine"],
  // Half of $75 in 6 days leaves $25 for 4 days, and all of it for 2.
  [75, 0.5, "2027-01-11", "fine"],
  [75, 1, "2027-01-09", "near"],
  [80, 0, null, "near"],
  [0, 0, null, "fine"],
])("$%d of $100, with a share of %d spent lately, is used up on %s", (spentUsd, recentShare, day, level) => {
  const spending = { spentUsd, spentTokens: 5, maxUsd: 100, maxTokens: null, stops: true };
  const pace = { recentShare, since: new Date("2027-01-01T12:00Z"), isRefusing: false };
  const outlook = outlookOf(spending, pace, new Date("2027-01-07T12:00Z"));
  expect([outlook.reachedAt?.toISOString().slice(0, 10) ?? null, outlook.level]).toEqual([day, level]);
});

test("a title that is answered after the cap refused the work leaves its conversation cut short", () => {
  const answered = (answer) => ({ status: "answered", answer, flags: [] });
  const refused = { status: "failed", answer: null, flags: [{ kind: "over-cap" }] };
  expect(marksOf([answered({}), refused, answered({ side: true })])).toEqual({ ended: "over-cap" });
  expect(marksOf([answered({}), refused, answered({})])).toEqual({});
});
