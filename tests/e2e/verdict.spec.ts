import { expect } from "@playwright/test";
import { expectSound, test } from "./fixtures";

test("sample data opens a comparison, a search improves on it, and one click deletes it all", async ({
  signedIn: page,
}) => {
  test.slow();
  const verdict = page.getByRole("region", { name: "Verdict" });
  await page.getByRole("button", { name: "Try sample data" }).click();
  await expect(verdict).toContainText(/to save \d+%/, { timeout: 60_000 });
  await expect(page.getByText("Generated data has no real bill")).toBeVisible();
  await expect(page.getByText(/fewer tokens and costs \d+% more: each edit breaks the cache/)).toBeVisible();

  const retention = page.getByRole("figure", { name: "Retention" });
  await expect(retention.locator(".recharts-line")).toHaveCount(7);
  await retention.hover();
  await expect(page.getByText(/^Step \d+$/).and(page.locator(".recharts-tooltip-wrapper p"))).toHaveCount(3);
  await retention.click();
  await expect(page.getByRole("heading", { name: "Both prompts" })).toBeVisible();
  await page.goBack();

  await verdict.getByRole("link", { name: "Search for a better setting" }).click();
  await page.getByRole("button", { name: "Find the best strategy" }).click();
  await expect(verdict).toContainText(/Verdict on \d{3} settings, at 95% retention/, { timeout: 120_000 });
  await expect(page.getByRole("heading", { name: "How to apply it" })).toBeVisible();
  await page.getByLabel("Traces a month").fill("300");
  await expect(page.getByText("saved a month")).toBeVisible();
  await expectSound(page);

  await page.getByLabel("Retention floor").press("Home");
  await expect(verdict).toContainText("at 50% retention");
  await expect(page).toHaveURL(/floor=50/);

  await page.getByRole("button", { name: "Delete sample data" }).click();
  await expect(page.getByText("Drop your agent's logs here")).toBeVisible();
});
