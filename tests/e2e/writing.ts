import { expect, type Page } from "@playwright/test";
import { parcelLog } from "../parcel-log";
import { upload } from "./fixtures";

/** Uploads the parcel log, and opens the form with one strategy and a writer. */
export async function openWriterForm(page: Page, spec: string, connection: string, model: string) {
  await page.goto("/traces");
  if (await page.getByText("Drop your agent's logs here").isVisible()) await upload(page, { "log.json": parcelLog() });
  await page.goto(`/comparisons/new?spec=${encodeURIComponent(spec)}`);
  await expect(async () => {
    await page.getByLabel("Written by").selectOption({ label: connection });
    await page.getByLabel("Model name").fill(model, { timeout: 1000 });
  }).toPass();
}

export async function setUpCheck(page: Page, model: string) {
  await page.getByRole("button", { name: "Set up a check" }).click();
  await page.getByLabel("Model name").fill(model);
  await page.getByRole("button", { name: "Estimate this check" }).click();
}
