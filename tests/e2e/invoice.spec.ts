import { expect } from "@playwright/test";
import { costExport } from "../invoices";
import { claudeLog } from "../logs";
import { expectSound, test, upload } from "./fixtures";

test("a member sees how much of an invoice the logs explain", async ({ signedIn: page }) => {
  // 60 calls cost $0.846.
  await upload(page, { "a.jsonl": claudeLog({ calls: 60 }) });
  await page.goto("/spend/invoice");
  await page.getByRole("button", { name: "Load an export" }).click();
  const buffer = costExport([15, 0.9], [16, 2.1, "Shop"]);
  await page.getByLabel("Files").setInputFiles({ name: "cost.csv", mimeType: "text/csv", buffer });
  await page.getByRole("button", { name: "Load", exact: true }).click();
  await expect(page.getByText("The logs explain 28% of the $3.00 that Anthropic charged.")).toBeVisible();
  await expect(page.getByRole("row", { name: /1 day without logs/ })).toContainText("$2.10");
  await expectSound(page);

  await page.getByLabel("Workspace or project at the provider").selectOption("Default");
  await expect(page.getByText("The logs explain 94% of the $0.90")).toBeVisible();
  await page.getByRole("button", { name: "Delete cost.csv" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("See how much of the invoice your logs explain")).toBeVisible();
});
