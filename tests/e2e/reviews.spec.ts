import { expect } from "@playwright/test";
import { expectSound, test } from "./fixtures";

test("the sample review takes a comment and a decision, which the plan follows up", async ({ signedIn: page }) => {
  test.slow();
  await page.getByRole("button", { name: "Try sample data" }).click();
  await expect(page.getByRole("region", { name: "Plan", exact: true })).toBeVisible({ timeout: 180_000 });
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Reports" }).click();
  const reports = page.getByRole("table", { name: "Reports" });
  for (const kind of ["Strategy comparison", "Measured run", "Cost review"]) await expect(reports).toContainText(kind);
  await page.getByRole("link", { name: "Reviews" }).click();
  await expect(page).toHaveURL(/\/reports\?kind=review$/);
  await expect(reports.locator("tbody tr")).toHaveText([/Cost review/]);
  await expectSound(page);
  await page.getByRole("link", { name: "Two weeks of the sample team" }).click();
  const summary = page.getByRole("region", { name: "Summary" });
  await expect(summary).toContainText(/would have saved about \$/, { timeout: 90_000 });
  await expect(summary).toContainText("These traces are generated");

  await page.getByLabel("Your comment").fill("<b>Worth trying</b>");
  await page.getByRole("button", { name: "Add comment" }).click();
  await expect(page.getByRole("list", { name: "Comments" })).toContainText("<b>Worth trying</b>");
  await page.getByRole("button", { name: "Decide" }).first().click();
  await page.getByLabel("Takes effect").fill("2026-09-20");
  await page.getByRole("button", { name: "Save decision" }).click();
  const item = page
    .getByRole("region", { name: "Plan", exact: true })
    .getByRole("listitem")
    .filter({ hasText: "Ada, from Sep 20, 2026" });
  await item.getByRole("button", { name: "Comment" }).click();
  await page.getByRole("dialog").getByLabel("Comment").fill("On every laptop");
  await page.getByRole("button", { name: "Save comment" }).click();
  await expect(item).toContainText("Ada: On every laptop");
  await expectSound(page);

  await page.getByRole("list", { name: "Findings" }).getByRole("link").first().click();
  await expect(page.getByRole("heading", { level: 1, name: /^Step \d+$/ })).toBeVisible();

  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Plan" }).click();
  await expect(page.getByRole("table", { name: "Changes made" })).toContainText("from Sep 20, 2026");

  await page.getByRole("button", { name: "Delete sample data" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("Drop your agent's logs here")).toBeVisible();
  await page.goto("/reviews");
  await expect(page.getByText("No reviews yet")).toBeVisible();
});
