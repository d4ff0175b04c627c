import { expect } from "@playwright/test";
import { startProvider } from "../providers/server";
import { billed, taskOf, writerText } from "../providers/writer";
import { expectSound, test } from "./fixtures";
import { openWriterForm, setUpCheck } from "./writing";

test("a model writes a comparison's text across a crash, and a next-action check follows", { tag: "@slow" }, async ({
  signedIn: page,
  server,
}) => {
  test.slow();
  let patches = 0;
  const provider = await startProvider(({ body }) => {
    if (!body) return { body: { data: [{ id: "gpt-4o" }] } };
    if (taskOf(body) === "state" && ++patches === 3) return "hang";
    return billed(writerText(body).replace("track parcel_1", "track it"));
  });
  await page.goto("/settings/models");
  await page.getByRole("button", { name: "Add a connection" }).click();
  await page.getByLabel("Provider").selectOption("vLLM");
  await page.getByLabel("Base URL").fill(provider.baseUrl);
  await page.getByRole("button", { name: "Save and test" }).click();
  await expect(page.getByText(/Connected/)).toBeVisible();

  await openWriterForm(page, "state", "vLLM", "gpt-4o");
  await page.getByLabel("Add a strategy").selectOption("rewrite-reasoning");
  await page.getByLabel("Leave reasoning shorter than").fill("20");
  await page.getByLabel("State schema").selectOption("Customer support");
  await expect(page.getByLabel("Name of field 1")).toHaveValue("customer");
  await page.getByRole("button", { name: "Draft from the trace" }).click();
  await expect(page.getByLabel("Name of field 1")).toHaveValue("findings");
  await page.getByLabel("Name of field 2").fill("newest");
  await page.getByRole("button", { name: "Estimate the writing" }).click();
  await expect(page.getByText(`will be sent to vLLM (127.0.0.1:${provider.port})`)).toBeVisible();
  await expectSound(page);
  await page.getByLabel("Hard cap (US dollars)").fill("1");
  await page.getByRole("button", { name: "Compare 3 strategies" }).click();

  // Five records and two patches have come, and the third patch never will.
  await expect(page.getByText(/gpt-4o is writing.*in 7 calls/)).toBeVisible();
  const comparison = page.url();
  await page.goto("about:blank");
  await server.restart("SIGKILL");
  await page.goto(comparison);
  const written = page.getByRole("table", { name: "Written text" });
  const rewrites = written.getByRole("row", { name: /Rewrite reasoning/ });
  await expect(rewrites).toContainText(/20% \(1\)\s*Lost an identifier/, { timeout: 90_000 });
  await expect(page.getByText(/in 10 calls, and 1 call cut short.*fields: findings, newest/)).toBeVisible();
  expect(patches).toBe(6);

  await setUpCheck(page, "gpt-4o");
  await page.getByLabel("Hard cap (US dollars)").fill("1");
  await expectSound(page);
  await page.getByRole("button", { name: "Start the check" }).click();
  await expect(page.getByRole("row", { name: /Same tool and arguments/ })).toContainText(/100%\s*61–100%/);
  await page.getByText("The replies at each step").click();
  await expectSound(page);

  await provider.close();
  await rewrites.getByRole("link").click();
  await expect(page.getByRole("region", { name: "Original reasoning" })).toContainText("Let me think");
  await expect(page.getByRole("region", { name: "Rewrite", exact: true })).toContainText("Written down: track parcel_");
  await expectSound(page);
});
