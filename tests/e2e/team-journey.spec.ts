import { expect } from "@playwright/test";
import { chainedLog } from "../logs";
import { expectSound, invite, join, test, upload } from "./fixtures";
import { addComment, exportsOf, printedPages, reviewJanuary, shareFrom } from "./sharing";

test("a team goes from an invitation, through a review and a decision, to a link that is opened and revoked", async ({
  signedIn: owner,
  newVisitor,
}) => {
  const member = await newVisitor();
  await join(member, await invite(owner, "Member"));
  await expect(member.getByText("Drop your agent's logs here")).toBeVisible();
  await upload(member, { "long.jsonl": chainedLog("Merger with Initech") });

  await reviewJanuary(owner, "January");
  // 60 × $0.00525 + (0 + … + 59) × $0.0003 = $0.846
  await expect(owner.locator("dl", { hasText: "Recorded spend" })).toContainText("$0.85");
  await expect(owner.getByRole("table", { name: "Spend by person" })).toContainText(/Grace Hopper\s*60\s*\$0\.85/);

  await member.goto(owner.url());
  await addComment(member, "Let me try it next week.");
  await owner.reload();
  await expect(owner.getByRole("list", { name: "Comments" })).toContainText(/Grace Hopper.*next week/s);
  await owner.getByRole("button", { name: "Decide" }).first().click();
  await owner.getByLabel("Decision").selectOption({ label: "Test" });
  await owner.getByLabel("Owner").selectOption({ label: "Grace Hopper" });
  await owner.getByLabel("Takes effect").fill("2026-02-02");
  await owner.getByRole("button", { name: "Save decision" }).click();
  await expect(owner.getByRole("list", { name: "Decisions" })).toContainText("Grace Hopper, from Feb 2, 2026");

  const { summary, steps, json, markdown } = await exportsOf(owner, "Names of people");
  const spendUsd = expect.closeTo(0.846, 9);
  expect(Number(summary.find(({ name }) => name === "Grace Hopper").costUsd)).toEqual(spendUsd);
  expect(steps.reduce((sum, { costUsd }) => sum + Number(costUsd), 0)).toEqual(spendUsd);
  expect(json.report.spendUsd).toEqual(spendUsd);
  const plan = await owner.getByRole("region", { name: "Plan", exact: true }).getByRole("heading").first().innerText();
  expect(markdown).toContain(plan);
  expect(markdown).toContain("| Test | Grace Hopper | Feb 2, 2026 |");

  const link = await shareFrom(owner, { title: "January for finance", note: "We test one setting." });
  const finance = await newVisitor();
  const response = await finance.goto(link);
  await expect(finance.getByRole("heading", { level: 1 })).toHaveText("January for finance");
  await expect(finance.locator("dl", { hasText: "Recorded spend" })).toContainText("$0.85");
  await expect(finance.getByRole("complementary")).toContainText("We test one setting.");
  await expect(finance.getByRole("table", { name: "What was decided" })).toContainText(/Test\s*Feb 2, 2026/);
  await expect(finance.getByRole("list", { name: "What the total lacks" })).toContainText("Costs are list prices.");
  expect(await printedPages(finance, "Letter")).toBeLessThanOrEqual(2);
  expect(await response.text()).not.toMatch(/Grace Hopper|Initech|next week|\bparser\b|module_\d/);
  await expectSound(finance);

  await member.goto(new URL("/settings/share-links", link).href);
  await member.getByRole("button", { name: "Revoke January for finance" }).click();
  await member.getByRole("alertdialog").getByRole("button", { name: "Revoke" }).click();
  await expect(member.getByText("Nothing is shared")).toBeVisible();
  expect((await finance.reload()).status()).toBe(404);
});
