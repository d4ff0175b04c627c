import { expect } from "@playwright/test";
import { chatLog, claudeLog } from "../logs";
import { expectSound, test, upload } from "./fixtures";

test("a new owner uploads logs and finds them after a restart", async ({ signedIn: page, server }) => {
  await expectSound(page);

  await upload(page, {
    "notes.txt": Buffer.from("Not a trace."),
    "long.jsonl": claudeLog({ calls: 60 }),
    "copy.jsonl": claudeLog({ calls: 60 }),
    "chat.json": chatLog("<img src=x onerror=alert(1)>"),
  });
  await expect(page.getByText("2 imported, 1 already here, 1 failed")).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "notes.txt" })).toContainText("supported formats");

  // 60 × $0.00525 + (0 + … + 59) × $0.0003 = $0.846, over 1,830,000 input tokens.
  const row = page.getByRole("row", { name: /Fix the parser/ });
  await expect(row).toContainText(/60\s*1\.83M\s*60k\s*\$0\.85/);
  await expect(page.getByRole("link", { name: "<img src=x onerror=alert(1)>" })).toBeVisible();
  await expect(page.getByText("Leaves out 1 unpriced trace")).toBeVisible();
  await expectSound(page);

  await server.restart();
  await page.goto("/");
  await expect(row).toContainText("$0.85");
});
