import { expect } from "@playwright/test";
import { expectSound, test } from "./fixtures";
import { shareFrom } from "./sharing";

test("sample data opens a plan to share and test, chosen strategies get a verdict, and it can all be deleted", async ({
  signedIn: page,
  newVisitor,
}) => {
  test.slow();
  const plan = page.getByRole("region", { name: "Plan", exact: true });
  const verdict = page.getByRole("region", { name: "Verdict" });
  await page.getByRole("button", { name: "Try sample data" }).click();
  await expect(plan.getByRole("heading").first()).toHaveText(/^Save about \$/, { timeout: 180_000 });
  const strategies = page.getByRole("table", { name: "Strategies" });
  await expect(strategies.getByText("The balanced choice")).toBeVisible({ timeout: 120_000 });
  await expect(verdict).toHaveCount(0);
  await expect(page.getByText("Generated data has no real bill")).toBeVisible();
  await expect(page.getByText(/fewer tokens and costs \d+% more: each edit breaks the cache/)).toBeVisible();
  const item = plan
    .getByRole("list", { name: /Needs a test first/ })
    .getByRole("listitem")
    .first();
  await item.getByText("Evidence and traces").press("Enter");
  const spec = await item.locator("pre").innerText();
  await expectSound(page);

  const kept = page.getByRole("figure", { name: "Facts kept" });
  await kept.hover();
  await expect(page.getByText(/^Step \d+$/).and(page.locator(".recharts-tooltip-wrapper p"))).toHaveCount(3);
  await kept.click();
  await expect(page.getByRole("heading", { name: "Both prompts" })).toBeVisible();
  await page.goBack();
  const address = page.url();

  await plan.getByRole("radio", { name: /^balanced/i }).press("ArrowRight");
  await expect(page).toHaveURL(/choice=bold/);
  await expect(page.getByText("What the bold choice saves")).toBeVisible();
  const headline = await plan.getByRole("heading").first().innerText();
  const visitor = await newVisitor();
  await visitor.goto(await shareFrom(page));
  await expect(visitor.getByRole("heading", { name: headline })).toBeVisible();
  await expect(visitor.getByRole("radio", { name: /^bold/i })).toBeChecked();
  await expect(visitor.locator('a[href^="/"]')).toHaveCount(0);
  await visitor.getByRole("radio", { name: /^cautious/i }).click();
  await expect(visitor.getByText("What the cautious choice saves")).toBeVisible();

  await page.goto(address);
  await item.getByRole("link", { name: "Set up a test" }).click();
  await page.getByText("Change them").click();
  await expect(page.getByRole("group", { name: "Variant 1" }).getByLabel("Spec")).toHaveValue("as-recorded");
  await expect(page.getByRole("group", { name: "Variant 2" }).getByLabel("Spec")).toHaveValue(spec);

  await page.goBack();
  await page.getByRole("link", { name: "Change and run again" }).click();
  await page.getByRole("button", { name: /^Compare \d+ strategies/ }).click();
  await expect(verdict).toContainText(/to save [\d–]+%/, { timeout: 120_000 });
  await expect(page.getByRole("heading", { name: "How to apply it" })).toBeVisible();
  await page.getByLabel("Traces a month").fill("300");
  await expect(page.getByText("saved a month")).toBeVisible();
  await page.getByLabel("Minimum facts kept").press("Home");
  await expect(verdict).toContainText("with at least 50% of facts kept");
  await expect(page).toHaveURL(/floor=50/);

  await page.getByRole("button", { name: "Delete sample data" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("Drop your agent's logs here")).toBeVisible();
});
