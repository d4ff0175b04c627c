import { expect } from "@playwright/test";
import { claudeLog } from "../logs";
import { expectSound, test, upload } from "./fixtures";

test("a newcomer is led from an empty workspace to a plan, once, and finds the research tools in the Lab", async ({
  signedIn: page,
}) => {
  const go = (name: string) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();
  const step = page.getByRole("list", { name: "Steps" }).locator("[aria-current]");
  await go("Spend");
  await expect(step).toContainText("Add logs");

  await upload(page, { "long.jsonl": claudeLog({ calls: 60 }) });
  await expect(step).toContainText("See the spend");
  await expectSound(page);
  await page.getByRole("link", { name: "Get the plan" }).click();
  await expect(page.getByRole("region", { name: "Plan", exact: true })).toBeVisible({ timeout: 90_000 });

  await go("Spend");
  await expect(page.getByRole("region", { name: "Summary" })).toContainText("$0.85");
  await expect(step).toHaveCount(0);

  await go("Reports");
  await page.getByRole("button", { name: "New report" }).click();
  await expect(page.getByRole("menuitem")).toHaveText([/comparison/, /A\/B/, /review/, /test/]);
  await page.keyboard.press("Escape");
  await go("Lab");
  await page.getByRole("link", { name: /^Equal budget/ }).click();
  await expect(page.getByLabel("Steps in an episode")).toHaveValue("100");
  await expect(page.getByRole("button", { name: "Start the run" })).toBeVisible();
});
