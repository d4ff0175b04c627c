import { expect } from "@playwright/test";
import { chatLog, claudeLog } from "../logs";
import { expectSound, test, upload } from "./fixtures";

test("a new owner uploads logs, compares strategies, opens a step, and finds it all after a restart", async ({
  signedIn: page,
  server,
}) => {
  await expectSound(page);

  await upload(page, {
    "notes.txt": Buffer.from("Not a trace."),
    "long.jsonl": claudeLog({ calls: 60 }),
    "copy.jsonl": claudeLog({ calls: 60 }),
    "chat.json": chatLog("<img src=x onerror=alert(1)>"),
  });
  await expect(page.getByText("2 imported, 1 already here, 1 skipped")).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "notes.txt" })).toContainText("supported formats");

  // 60 × $0.00525 + (0 + … + 59) × $0.0003 = $0.846, over 1,830,000 input tokens.
  const row = page.getByRole("row", { name: /Fix the parser/ });
  await expect(row).toContainText(/60\s*1\.83M\s*60k\s*\$0\.85/);
  await expect(page.getByRole("link", { name: "<img src=x onerror=alert(1)>" })).toBeVisible();
  await expect(page.getByText("Leaves out 1 trace without usage")).toBeVisible();
  await expectSound(page);

  await page.getByRole("link", { name: "Fix the parser" }).click();
  await expect(page.getByText(/\$0\.85 over 60 calls/)).toBeVisible();
  await expectSound(page);

  await page.getByRole("link", { name: "Compare strategies" }).click();
  await expect(page.getByRole("heading", { name: "New comparison" })).toBeVisible();
  await expectSound(page);
  await page.getByLabel("Steps to keep").first().fill("5");
  await page.getByRole("button", { name: "Compare 6 strategies" }).click();

  // The task is 1,000 tokens and so is each step, so five steps and the task are 6,000.
  const windowRow = page.getByRole("table", { name: "Strategies" }).getByRole("row", { name: /Sliding window/ });
  await expect(windowRow.getByRole("cell").nth(4)).toHaveText("6k");
  await expect(page.getByRole("table", { name: "Strategies" }).getByRole("row")).toHaveCount(7);
  for (const name of ["Prompt growth", "Cumulative spend"]) {
    await expect(page.getByRole("figure", { name }).locator(".recharts-line")).toHaveCount(6);
  }
  await expect(page.getByRole("figure", { name: "Facts kept" })).toContainText("facts kept is unknown");
  await expectSound(page);
  const comparison = page.url();

  await windowRow.getByRole("link").click();
  await expect(page.getByRole("heading", { name: "Both prompts" })).toBeVisible();
  await expect(page.getByText(/dropped/i).first()).toBeVisible();
  await expectSound(page);

  await server.restart();
  await page.goto("/traces");
  await expect(row).toContainText("$0.85");
  await page.goto(comparison);
  await expect(windowRow.getByRole("cell").nth(4)).toHaveText("6k");
});
