import { expect } from "@playwright/test";
import { catalogueJson } from "../catalogue";
import { claudeLog } from "../logs";
import { expectSound, test, upload } from "./fixtures";

test("an owner prices an unknown model, sets a discount and removes the price", async ({ signedIn: page }) => {
  await upload(page, {
    "known.jsonl": claudeLog(),
    "house.jsonl": claudeLog({ title: "In-house run", model: "house-model", calls: 60 }),
  });
  await page.getByRole("link", { name: "In-house run" }).click();
  await expect(page.getByText("No price is known for house-model. Its calls are not in the cost.")).toBeVisible();
  await expectSound(page);

  await page.getByRole("button", { name: "Set price of house-model" }).click();
  await page.getByRole("dialog").getByLabel("Input").fill("2");
  await page.getByRole("dialog").getByLabel("Output").fill("1000000");
  await page.getByRole("button", { name: "Save price" }).click();
  await expect(page.getByRole("dialog")).toContainText("from 0 to 100,000");
  await expectSound(page);
  await page.getByRole("dialog").getByLabel("Output").fill("10");
  await page.getByRole("button", { name: "Save price" }).click();
  await expect(page.getByText("No price is known for house-model.")).toBeHidden();
  await page.getByRole("link", { name: "Settings" }).click();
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

test("an owner loads a catalogue, overrides one of its prices, and removes it", { tag: "@slow" }, async ({
  signedIn: page,
}) => {
  await upload(page, { "new.jsonl": claudeLog({ model: "claude-opus-9" }) });
  await page.goto("/settings/prices");
  async function load(text: string) {
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Load a file" }).click();
    await (await chooser).setFiles({ name: "data.json", buffer: Buffer.from(text), mimeType: "application/json" });
  }
  await load(catalogueJson());
  const row = page.getByRole("row", { name: /claude-opus-9/ });
  await expect(row).toContainText(/Loaded catalogue.*\$2\.00\s*\$1\.00\s*\$5\.00/);
  await expectSound(page);
  await load("<html>");
  await expect(page.getByText("data.json is not JSON")).toBeVisible();

  await page.getByRole("button", { name: "Edit the price of claude-opus-9" }).click();
  await page.getByRole("dialog").getByLabel("Input").fill("4");
  await page.getByRole("button", { name: "Save price" }).click();
  await expect(row).toContainText(/Your price.*\$4\.00\s*\$2\.00\s*\$10\.00/);

  await page.getByRole("button", { name: "Remove the loaded catalogue" }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.getByText("Loaded on")).toBeHidden();
});
