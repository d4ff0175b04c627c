import { expect } from "@playwright/test";
import { claudeLog } from "../logs";
import { expectSound, test, upload } from "./fixtures";

const logs = (model: string, days: string[]) =>
  days.map((day) => [`${day}.jsonl`, claudeLog({ title: day, model, day: `2026-${day}`, calls: 20 })]);

test("a recorded change shows who adopted it and what it saved, and claims nothing from another date", async ({
  signedIn: page,
}) => {
  const before = logs("claude-opus-4-1", ["01-10", "01-17", "01-24"]);
  await upload(page, Object.fromEntries([...before, ...logs("claude-sonnet-4-5", ["02-02", "02-09", "02-16"])]));
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Plan" }).click();
  await expect(page.getByRole("region", { name: "Plan", exact: true })).toBeVisible({ timeout: 60_000 });

  await page.getByRole("button", { name: "Record a change" }).click();
  await page.getByLabel("What changed").selectOption("The model");
  await page.getByLabel("New model").fill("claude-sonnet-4-5");
  await page.getByLabel("From").fill("2026-02-01");
  await page.getByRole("button", { name: "Record change" }).click();
  // Each trace costs $0.162 on Sonnet, and five times that on Opus.
  await expect(page.getByRole("region", { name: "Changes made", exact: true })).toContainText("saved about $1.94", {
    timeout: 30_000,
  });
  await expectSound(page);

  await page.getByRole("link", { name: "Move to claude-sonnet-4-5" }).click();
  await expect(page.getByRole("row", { name: /Ada/ })).toContainText(/Adopted.*claude-opus-4-1/);
  await expectSound(page);
  await page.getByRole("button", { name: "Correct the date" }).click();
  await page.getByLabel("From").fill("2026-02-12");
  await page.getByRole("button", { name: "Save date" }).click();
  await expect(page.getByRole("region", { name: "Result" })).toContainText("no saving is claimed", { timeout: 30_000 });

  await page.getByRole("button", { name: "Delete this change" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("None yet. Record a change")).toBeVisible();
});
