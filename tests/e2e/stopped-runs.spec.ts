import { expect, type Page } from "@playwright/test";
import { generateLog } from "@/lib/engine/lab/samples";
import { chatServer } from "../providers/answers";
import { type Answer, startProvider } from "../providers/server";
import { billed } from "../providers/writer";
import { test as base, expectSound, upload } from "./fixtures";
import { apiOf, exportsOf, shareFrom } from "./sharing";

const WAIT = billed(JSON.stringify({ action: { tool: "wait", input: {} } }));
const failing = (status: number, message: string, seconds = 0) => ({
  status,
  headers: { "retry-after": String(seconds) },
  body: { error: { message } },
});

/** `provider` is a connection of the workspace. It gives the answers of its `script` in turn, and then waits. */
const test = base.extend({
  async provider({ signedIn: page }, use) {
    const greet = chatServer(["gpt-4o"]);
    const script: Answer[] = [];
    const { baseUrl, close } = await startProvider((request, index) =>
      request.body?.messages[0].role === "system" ? (script.shift() ?? WAIT) : greet(request, index),
    );
    await page.goto("/settings/models");
    await page.getByRole("button", { name: "Add a connection" }).click();
    await page.getByLabel("Provider").selectOption("llama.cpp");
    await page.getByLabel("Base URL").fill(baseUrl);
    await page.getByLabel("Model to test").fill("gpt-4o");
    await page.getByRole("button", { name: "Save and test" }).click();
    await expect(page.getByText(/Connected/)).toBeVisible();

    const api = await apiOf(page);
    const [{ id: connectionId }] = (await (await api("GET", "/connections")).json()).data;
    async function start(title: string) {
      const plan = { environment: "warehouse", specs: ["full-history"], steps: [3], seeds: 1, maxUsd: 1 };
      const { id } = await (
        await api("POST", "/runs", { title, agents: [{ connectionId, model: "gpt-4o" }], plan })
      ).json();
      await page.goto(`/runs/${id}`);
    }
    await use({ script, start });
    await close();
  },
});

const goOn = (page: Page) => page.getByRole("button", { name: "Go on with this run" }).click();
const PATIENT = { timeout: 30_000 };

async function checkMinimum(page: Page, visitor: Page) {
  await page.goto("/traces");
  await upload(page, { "log.jsonl": Buffer.from(generateLog({ seed: 1, steps: 100 }).bytes) });
  await page.goto("/comparisons/new?spec=summary:trigger=50000");
  await page.getByRole("button", { name: /^Compare 2 strategies/ }).click();
  const verdict = page.getByRole("region", { name: "Verdict" });
  const row = page.getByRole("table", { name: "Strategies" }).getByRole("row", { name: /^Summarise/ });
  const slider = page.getByLabel("Minimum facts kept");
  await slider.press("End", PATIENT);
  await expect(row).toContainText("below the minimum");
  await slider.fill("50");
  await expect(page).toHaveURL(/floor=50/);
  await expect(row).toContainText("Verdict");
  const { summary, json } = await exportsOf(page);
  expect(summary[1]).toMatchObject({ isVerdict: "true", minRetention: "0.5", meetsMinimum: "true" });
  expect(json.verdict.floor).toBe(0.5);

  await page.getByRole("link", { name: "Open the step view" }).click();
  await page.getByRole("button", { name: "Previous step" }).click();
  await page.getByRole("link", { name: "Comparison", exact: true }).click();
  await expect(verdict).toContainText("at least 50%");
  const link = await shareFrom(page);
  await page.getByRole("link", { name: "Back to the comparison" }).click();
  await page.getByRole("link", { name: "Change and run again" }).click();
  await page.getByRole("button", { name: /^Compare 2 strategies/ }).click();
  await expect(verdict).toContainText("at least 50%", PATIENT);
  await expect(slider).toHaveValue("50");
  await visitor.goto(link);
  await expect(visitor.getByRole("region", { name: "Verdict" })).toContainText("at least 50%");
  await expect(visitor.getByRole("row", { name: /^Summarise/ })).toContainText("Verdict");
}

test("a run says why it stopped and goes on, its step equals its CSV, and a comparison keeps its minimum", async ({
  signedIn: page,
  provider: { script, start },
  newVisitor,
}) => {
  await test.step("a refused run", async () => {
    script.push(failing(400, "Unsupported value: temperature"));
    await start("Refused");
    const alert = page.getByRole("alert").filter({ hasText: "This run failed." });
    await expect(alert).toContainText("Unsupported value: temperature", PATIENT);
  });

  await test.step("a cap at the estimate", async () => {
    await page.getByRole("link", { name: "start a new run from this one" }).click();
    await page.getByRole("button", { name: "Estimate this run" }).click();
    await page.getByLabel("Hard cap (US dollars)").fill("0.02");
    await expect(page.getByText("This may stop it early")).toBeVisible();
    await page.getByRole("button", { name: "Start the run" }).click();
    await expect(page.getByText(/This run stopped at its cap.*had room for \$0\.02/).last()).toBeVisible(PATIENT);
    await expectSound(page);
  });

  await test.step("a retry, a cancel, and the rest", async () => {
    script.push(billed("No action."), WAIT, failing(429, "Slow down", 200));
    await goOn(page);
    await expect(page.getByText(/Attempt 2 of 6 starts in 3 minutes/)).toBeVisible(PATIENT);
    await page.getByRole("button", { name: "Cancel" }).click();
    await goOn(page);
    await expect(page.getByRole("link", { name: /^Open its/ })).toBeVisible();
    // Four replies at $0.0035, of which the first two came before the cancel.
    await expect(page.getByText(/^Spent: \$0\.01 of a cap/)).toBeVisible(PATIENT);
    await expect(page.getByText("This run was cancelled.")).toBeHidden();
  });

  await test.step("a step and its CSV", async () => {
    const { steps } = await exportsOf(page);
    expect(steps.map(({ input }) => input)).toEqual(["2000", "1000", "1000"]);
    await page.goto(`/traces/${steps[0].traceId}/step?step=${steps[0].call}`);
    await expect(page.getByRole("heading", { name: "Step 1, attempt 2 of 2" })).toBeVisible();
    const input = page
      .getByRole("row", { name: /^Input/ })
      .getByRole("cell")
      .last();
    await expect(input).toHaveText("2,000");
    await page.getByRole("button", { name: "Next step" }).click();
    await expect(page.getByRole("heading", { name: "Step 2", exact: true })).toBeVisible();
    await expect(input).toHaveText("1,000");
  });

  await test.step("a comparison's minimum", async () => checkMinimum(page, await newVisitor()));
});

test.describe(() => {
  test.use({ settings: { TURNWEIGH_JOB_SLOTS: "1" } });

  test("a provider that hangs is named as the cause, and the run behind it says so", { tag: "@slow" }, async ({
    signedIn: page,
    provider: { script, start },
  }) => {
    script.push("hang");
    await start("Hanging");
    await expect(page.getByText(/The provider has not answered 1 call for \d+ seconds/)).toBeVisible(PATIENT);
    await expectSound(page);
    await start("Behind");
    await expect(page.getByText("It is waiting for a worker, behind 1 other run.")).toBeVisible();
    await expectSound(page);
    await page.getByRole("button", { name: "Cancel" }).click();
    await goOn(page);
    const behind = page.url();
    await page.getByRole("link", { name: "Hanging" }).click();
    await expect(page.getByRole("heading", { name: "Hanging" })).toBeVisible();
    await page.getByRole("button", { name: "Cancel" }).click();
    await expect(page.getByText("1 call cut short and counted at worst").first()).toBeVisible(PATIENT);
    await page.goto(behind);
    await expect(page.getByRole("table", { name: "Episodes" })).toBeVisible(PATIENT);
  });
});
