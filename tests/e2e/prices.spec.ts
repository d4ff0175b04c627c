import { expect } from "@playwright/test";
import { claudeLog } from "../logs";
import { expectSound, test, upload } from "./fixtures";

test("an owner prices an unknown model, sets a discount and removes the price", async ({ signedIn: page }) => {
  await upload(page, {
    "known.jsonl": claudeLog(),
    "house.jsonl": claudeLog({ title: "In-house run", model: "house-model", calls: 60 }),
  });
  await page.getByRole("link", { name: "In-house run" }).click();
  await page.getByRole("link", { name: "Enter a price" }).click();
  await expect(page.getByRole("row").nth(1)).toContainText(/house-model\s*Unpriced/);
  await expectSound(page);

  await page.getByRole("button", { name: "Set price of house-model" }).click();
  await page.getByLabel("Input").fill("2");
  await page.getByLabel("Output").fill("1000000");
  await page.getByRole("button", { name: "Save price" }).click();
  await expect(page.getByRole("dialog")).toContainText("from 0 to 100,000");
  await expectSound(page);
  await page.getByLabel("Output").fill("10");
  await page.getByRole("button", { name: "Save price" }).click();
  const house = page.getByRole("row", { name: /house-model/ });
  await expect(house).toContainText("Your price");

  await page.getByLabel("Percent off").fill("20");
  await page.getByRole("button", { name: "Save discount" }).click();
  await expect(page.getByRole("row", { name: /claude-sonnet-4-5/ })).toContainText(/20% off.*\$2\.40/);
  await expect(page.getByText("Repricing")).toBeHidden();

  // 1,830,000 input tokens at $2 a million, and 6,000 output tokens at $10.
  await page.getByRole("link", { name: "Traces" }).click();
  await expect(page.getByRole("row", { name: /In-house run/ })).toContainText("$3.72");

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Remove your price of house-model" }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(house).toContainText("Unpriced");
});
