import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { expect } from "@playwright/test";
import { chooseFolder, expectSound, test } from "./fixtures";

test("a new owner launches a run with no key, sees its accuracy, and reads a step's state and patch", async ({
  signedIn: page,
}) => {
  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await page.getByRole("link", { name: "Launch a run" }).click();
  await page.getByLabel("Steps in an episode").fill("20, 60");
  await page.getByLabel("Episodes for each strategy").fill("3");
  await page.getByLabel("Steps to keep").fill("2");
  await page.getByRole("button", { name: "Estimate this run" }).click();
  // Three strategies, three episodes each, at 20 and at 60 steps.
  await expect(page.getByText("up to 720 steps in all")).toBeVisible();
  await expectSound(page);
  await page.getByRole("button", { name: "Start the run" }).click();

  await expect(page.getByText("Rule-based, not an LLM")).toBeVisible({ timeout: 60_000 });
  for (const name of ["Accuracy", "Accuracy by horizon"]) {
    await expect(page.getByRole("figure", { name, exact: true }).locator(".recharts-line")).toHaveCount(3);
  }
  const strategies = page.getByRole("table", { name: "Strategies" });
  await expect(strategies.getByRole("row", { name: /Full history/ })).toContainText("100.0%");
  await expect(strategies.getByRole("row", { name: /Sliding window/ })).toContainText(/−[\d.]+, worse/);
  await expectSound(page);

  const episode = page.getByRole("table", { name: "Episodes" }).getByRole("row", { name: /state/i }).first();
  await episode.getByRole("link", { name: "Open its steps" }).click();
  await expect(page.getByRole("region", { name: "State", exact: true })).toContainText('"shelves": {}');
  await expect(page.getByRole("region", { name: "Patch" })).toContainText(/"shelf_\d+": "item_\d+"/);
  await expectSound(page);

  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await expect(page.getByRole("row", { name: /Warehouse with reference/ })).toContainText("free");
  await expectSound(page);
});

test("the sample comparison leads to a run, which goes with the samples", { tag: "@slow" }, async ({
  signedIn: page,
}) => {
  await page.getByRole("button", { name: "Try sample data" }).click();
  await page.getByRole("link", { name: "See accuracy in the sample run" }).click();
  await expect(page.getByRole("figure", { name: "Accuracy" })).toBeVisible({ timeout: 60_000 });

  await page.getByRole("button", { name: "Delete sample data" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("Drop your agent's logs here")).toBeVisible();
  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await expect(page.getByText("No runs yet")).toBeVisible();
});

test(
  "a folder of InterCode tasks says which of them are skipped, and why",
  { tag: "@slow" },
  async ({ signedIn: page }, { outputDir }) => {
    const folder = path.join(outputDir, "ctf");
    await mkdir(path.join(folder, "task_assets/0"), { recursive: true });
    await writeFile(path.join(folder, "task_assets/0/note"), "flag{here}");
    const tasks = [
      { task_id: 0, query: "Read the note.", gold: "flag{here}" },
      { task_id: 1, query: "Open https://example.com.", gold: "flag{there}" },
    ];
    await writeFile(path.join(folder, "ic_ctf.json"), JSON.stringify(tasks));

    await page.getByRole("link", { name: "Lab", exact: true }).click();
    await page.getByRole("link", { name: "Launch a run" }).click();
    await page.getByRole("button", { name: /^Terminal/ }).click();
    await expect(page.getByRole("button", { name: "Choose a folder" })).toBeEnabled();
    await chooseFolder(page, folder);
    await expect(page.getByText("ctf: 1 task can be played")).toBeVisible();
    await page.getByText("1 task cannot be played here").click();
    await expect(page.getByText("intercode-1: It needs the network.")).toBeVisible();

    await page.getByRole("button", { name: "Estimate this run" }).click();
    await expect(page.getByText(/knows only the warehouse/)).toBeVisible();
    await expectSound(page);
  },
);
