import { expect } from "@playwright/test";
import { claudeLog } from "../logs";
import { expectSound, test, upload } from "./fixtures";

test("an owner requires figures only, and a trace loses its text and keeps its bill", async ({ signedIn: page }) => {
  await upload(page, { "log.jsonl": claudeLog({ title: "Feed the numbat" }) });
  await page.goto("/settings/privacy");
  await expect(page.getByText("1 of 1 trace holds text.")).toBeVisible();
  await page.getByRole("radio", { name: /Figures only/ }).check();
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("This deletes the text of 1 trace now")).toBeVisible();
  await expectSound(page);
  await page.getByRole("button", { name: "Save and delete the text" }).click();
  await expect(page.getByText("This workspace takes figures only. No trace holds text.")).toBeVisible({
    timeout: 60_000,
  });

  await page.goto("/traces");
  await expect(page.getByText("A file dropped here loses its text")).toBeVisible();
  await page.getByRole("link", { name: /^Conversation / }).click();
  // Four calls at $0.00525, and 6,000 tokens read at $0.30 a million.
  await expect(page.getByText(/\$0\.02\d* over 4 calls/)).toBeVisible();
  await page.getByRole("link", { name: "Browse steps" }).click();
  await expect(page.getByRole("link", { name: /User\s*15 characters/ })).toBeVisible();
  expect(await page.content()).not.toMatch(/numbat|module_/);
});
