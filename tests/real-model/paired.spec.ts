import { expect } from "@playwright/test";
import { test } from "./llama";

test("a real model gives at least 20 valid pairs, from the browser", async ({ signedIn: page, llama }, testInfo) => {
  await page.goto("/runs/new/paired");
  await page.getByRole("button", { name: /^Short generated tasks/ }).click();
  await page.getByLabel("Histories for each model").fill(process.env.HISTORIES ?? "24");
  await page.getByLabel("Steps to reach an answer").fill("1");
  await page.getByLabel("Model name").fill(llama.model);
  await page.getByLabel("Temperature").fill("0");
  await page.getByLabel("Longest reply").fill("120");
  await page.getByLabel("Histories at a time").fill(process.env.LLAMA_ARG_N_PARALLEL ?? "1");
  await page.getByRole("button", { name: "Estimate this run" }).click();
  await page.getByLabel("Hard cap (tokens)").fill("1000000");
  await page.getByRole("button", { name: "Start the run" }).click();

  await expect(page.getByRole("button", { name: "Export" })).toBeVisible({ timeout: 0 });
  await page.getByText("shortfall-0").click();
  await page.screenshot({ path: testInfo.outputPath("paired.png"), fullPage: true });
  console.log(await page.getByRole("main").innerText());
  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: /All pairs/ }).click();
  await (await download).saveAs(testInfo.outputPath("pairs.csv"));

  const rewritten = page.getByRole("table", { name: "Variants" }).getByRole("row", { name: /Rewritten/ });
  expect(Number.parseInt(await rewritten.getByRole("cell").first().innerText(), 10)).toBeGreaterThanOrEqual(20);
});
