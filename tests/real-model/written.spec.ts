import { expect } from "@playwright/test";
import { openWriterForm, setUpCheck } from "../e2e/writing";
import { test } from "./llama";

const PATIENT = { timeout: 0 };
const SPECS = {
  summary: "summary:steps=3,keep=1,cap=80",
  rewrite: "rewrite-reasoning:min=20,ratio=0.5",
  state: "state:cap=120",
};

for (const [name, spec] of Object.entries(SPECS)) {
  test(`a real model writes a comparison's ${name} from the browser`, async ({ signedIn: page, llama }, testInfo) => {
    async function report(title) {
      await page.screenshot({ path: testInfo.outputPath(`${title}.png`), fullPage: true });
      console.log(`## ${title}\n${await page.getByRole("main").innerText()}`);
    }

    await openWriterForm(page, spec, "llama.cpp", llama.model);
    await page.getByLabel("Temperature").fill("0");
    if (name === "state") {
      await page.getByRole("button", { name: "Draft from the trace" }).click();
      await expect(page.getByLabel("State schema")).toHaveValue("", { timeout: 300_000 });
    }
    await page.getByRole("button", { name: "Estimate the writing" }).click();
    await page.getByLabel("Hard cap (tokens)").fill("200000");
    await report(`${name}-estimate`);
    await page.getByRole("button", { name: "Compare 2 strategies" }).click();
    const written = page.getByRole("table", { name: "Written text" });
    await expect(written.or(page.getByText("This comparison failed"))).toBeVisible(PATIENT);
    await expect(written.getByRole("row")).toHaveCount(2);

    if (name === "summary") {
      await setUpCheck(page, llama.model);
      await page.getByLabel("Hard cap (tokens)").fill("200000");
      await page.getByRole("button", { name: "Start the check" }).click();
      await page.getByText("The replies at each step").click(PATIENT);
    }
    await report(name);
    await written.getByRole("link").click();
    await expect(page.getByRole("heading", { name: "What the summarising model wrote" })).toBeVisible();
    await report(`${name}-step`);
  });
}
