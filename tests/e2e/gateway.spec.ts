import { expect } from "@playwright/test";
import OpenAI from "openai";
import { toolTurn } from "../providers/tool-loop";
import { expectSound, test } from "./fixtures";
import { connectProvider } from "./gateway";
import { envOf, linesOn } from "./journey";
import { keyOf } from "./sharing";

const isForWriter = ({ body }) => body?.messages[0].role === "system";

test("a test is made, serves an agent across a restart, and opens its report", async ({ signedIn: page, server }) => {
  let release = () => {};
  const provider = await connectProvider(page, (request, index) => {
    if (request.raw.includes("Take your time"))
      return toolTurn(request, { pause: new Promise((resolve) => (release = resolve)) });
    return toolTurn(request, isForWriter(request) ? { says: `Summary ${index}.` } : {});
  });
  const apiKey = await keyOf(page);

  await page.goto("/gateway");
  await expectSound(page);
  await page.getByRole("link", { name: "New test" }).click();
  await page.getByLabel("Test name").fill("Summaries on refactoring tasks");
  await page.getByLabel("Cap in dollars").fill("5");
  const treated = page.getByRole("group", { name: "Variant 2" });
  await treated.getByLabel("Strategy").selectOption("Rewrite reasoning");
  await page.getByRole("button", { name: "Start the test" }).click();
  await expect(page.getByText("gpt-4o signs or encrypts its reasoning")).toBeVisible();
  await treated.getByLabel("Spec").fill("summary:trigger=400,cap=50");
  await treated.getByLabel("Steps to keep").fill("1");
  await expectSound(page);
  await page.getByRole("button", { name: "Start the test" }).click();
  await expect(page.getByText("$0.00 of $5.00")).toBeVisible();
  const baseURL = envOf(await linesOn(page)).OPENAI_BASE_URL;

  const client = new OpenAI({ baseURL, apiKey, maxRetries: 0, defaultHeaders: { "x-turnweigh-task": "task-1" } });
  async function step(messages) {
    const stream = client.chat.completions.stream({ model: "gpt-4o", max_tokens: 100, messages });
    const { message } = (await stream.finalChatCompletion()).choices[0];
    const content = `Line ${messages.length}. ${"Some words of it. ".repeat(30)}`;
    messages.push(message, { role: "tool", tool_call_id: message.tool_calls[0].id, content });
  }
  const runs = [1, 2].map(() => [{ role: "user", content: "Read the files." }]);
  for (let steps = 0; steps < 4; steps++) await Promise.all(runs.map(step));
  const totals = page.getByRole("table", { name: "Traces by variant" });
  await expect(totals.getByRole("row", { name: /^changed/ })).toContainText("$");
  await server.restart("SIGKILL");
  await Promise.all(runs.map(step));
  const summaries = provider.requests.flatMap(({ raw }) => raw.match(/Summary \d+/) ?? []);
  expect(summaries).toEqual([summaries[0], summaries[0]]);
  expect(provider.requests.filter(isForWriter)).toHaveLength(1);

  // A body past 10 MiB arrives whole, and the server holds back no event.
  const messages = [{ role: "user", content: "Take your time." }];
  const large = { model: "gpt-4o-mini", max_tokens: 100, stream: true, messages, padding: "x".repeat(11e6) };
  for await (const _ of await client.chat.completions.create(large, { headers: { "x-turnweigh-task": "task-2" } })) {
    release();
  }
  expect(provider.requests.at(-1).body.padding.length).toBe(11e6);

  await page.reload();
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(page.getByRole("button", { name: "Resume" })).toBeVisible();
  await expect(step([{ role: "user", content: "Something new." }])).rejects.toThrow("paused");
  await page.getByRole("button", { name: "Change the cap" }).click();
  await page.getByLabel("Cap in dollars").fill("8");
  await page.getByRole("button", { name: "Save the cap" }).click();
  await expect(page.getByText("of $8.00")).toBeVisible();
  await expectSound(page);
  await page.getByRole("button", { name: "Open the report" }).click();
  await expect(page).toHaveURL(/arm-comparisons/);
  await page.goto("/gateway");
  await expectSound(page);
  await provider.close();
});
