import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { FAMILY } from "../session-logs";
import { expectSound, test, upload } from "./fixtures";

test("a fork's page says what it copied, and its export is the same trace", async ({ signedIn: page }) => {
  await upload(page, { "parent.jsonl": FAMILY.parent });
  const response = await page.request.post("/api/uploads?name=fork.jsonl", { data: FAMILY.fork });
  const [{ id }] = (await response.json()).files[0].traces;
  await page.goto(`/traces/${id}`);
  await expect(page.getByText("Calls copied from another log, and counted only there: 1 of 2.")).toBeVisible();
  await expectSound(page);

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export" }).click();
  const data = await readFile(await (await download).path());
  const again = await page.request.post("/api/uploads?name=export.jsonl", { data });
  expect(await again.json()).toMatchObject({ files: [{ status: "duplicate", traces: [{ id }] }] });
});
