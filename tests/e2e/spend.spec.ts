import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { claudeLog } from "../logs";
import { expectSound, test, upload } from "./fixtures";
import { apiOf } from "./sharing";

test("logs dropped on the empty home become spend that has owners, down to the call", async ({ signedIn: page }) => {
  await page.goto("/");
  await expect(page.getByRole("list", { name: "Steps" }).getByRole("listitem")).toHaveCount(3);
  await expectSound(page);

  // 60 × $0.00525 + (0 + … + 59) × $0.0003 = $0.846, and 20 × $0.00525 + (0 + … + 19) × $0.0003 = $0.162.
  await upload(page, { "long.jsonl": claudeLog({ calls: 60 }) });
  await expect(page.getByRole("table", { name: "Spend by person" })).toContainText(/Ada\s*60\s*\$0\.85/);
  const api = await apiOf(page);
  await api("POST", "/traces?person=Bo", claudeLog({ title: "Tidy up", calls: 20, day: "2026-02-01" }));
  await page.goto("/");
  const summary = page.getByRole("region", { name: "Summary" });
  await expect(summary).toContainText("$1.01 from Jan 15 to Feb 1, 2026");
  await expect(page.getByText("The logs end on Feb 1, 2026")).toBeVisible();
  await expectSound(page);

  await page.getByRole("table", { name: "Spend by person" }).getByRole("link", { name: "Bo" }).click();
  await expect(summary).toContainText("$0.16");
  const saving = page.waitForEvent("download");
  await page.getByRole("link", { name: "CSV" }).click();
  const [, ...rows] = (await readFile(await (await saving).path(), "utf8")).trim().split("\n");
  expect(rows).toEqual([expect.stringMatching(/^"2026-02-01","UTC","Bo",/)]);
  await page.getByRole("link", { name: "Remove the filter Bo" }).click();
  await page.getByRole("link", { name: "Feb 1, 2026: $0.16" }).click();
  await page.getByRole("link", { name: /at step 20$/ }).click();
  await expect(page.getByRole("heading", { level: 1, name: "Step 20" })).toBeVisible();

  await page.goto("/settings/people");
  await page.getByRole("button", { name: "Add team" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Platform");
  await page.keyboard.press("Enter");
  await page.getByLabel("Team of Bo").selectOption("Platform");
  await expect(page.getByRole("list", { name: "Teams" })).toContainText("1 person");
  await page.getByRole("button", { name: "Add seat" }).click();
  await page.getByLabel("Person", { exact: true }).selectOption("Bo");
  await page.getByLabel("Dollars a month").fill("20");
  await page.getByLabel("First day").fill("2026-01-01");
  await page.getByRole("button", { name: "Save seat" }).click();
  await expect(page.getByRole("list", { name: "Seats" })).toContainText("$20.00 a month");
  await expectSound(page);

  await page.getByRole("link", { name: "Projects" }).click();
  await page.getByRole("button", { name: "Rename parser" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Compiler");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Projects" })).toContainText("Compiler");

  // Bo's calls were made just after midnight in UTC, which is still January in New York.
  await page.getByRole("link", { name: "Time zone" }).click();
  await page.getByRole("combobox", { name: "Time zone" }).selectOption("America/New_York");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("status")).toContainText("America/New_York");

  await page.goto("/");
  await page.getByLabel("Period").selectOption("January 2026");
  await expect(page).toHaveURL(/month=2026-01$/);
  await expect(summary).toContainText("$0.85 by the token in January 2026");
  await expect(summary).toContainText("Seats cost another $20.00 for these days, and covered use worth $0.16");
  await expect(page.getByRole("table", { name: "Spend by team" })).toContainText(/Platform\s*20\s*\$0\.16\s*\$0\.00/);
  await expect(page.getByRole("table", { name: "Spend by project" })).toContainText("Compiler");
});
