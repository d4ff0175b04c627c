import { expect } from "@playwright/test";
import { chatServer } from "../providers/answers";
import { startProvider } from "../providers/server";
import { expectSound, test } from "./fixtures";

const KEY = "plain-words-as-a-key";

test("an owner connects a server, mends its key, tests it and deletes it", async ({ signedIn: page }) => {
  const provider = await startProvider(chatServer(["small", "large"], KEY));
  const save = () => page.getByRole("button", { name: "Save and test" }).click();
  const row = page.getByRole("listitem").filter({ hasText: provider.baseUrl });

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("link", { name: "Models" }).click();
  await page.getByRole("button", { name: "Add a connection" }).click();
  await page.getByLabel("Provider").selectOption("vLLM");
  await page.getByLabel("Base URL").fill(provider.baseUrl);
  await page.getByLabel("API key").fill("a-mistaken-one");
  await expectSound(page);
  await save();
  await expect(row).toContainText(/Test failed.*refused the key/);

  await page.getByRole("button", { name: "Edit vLLM" }).click();
  await expect(page.getByLabel("API key")).toBeEmpty();
  await page.getByLabel("API key").fill(KEY);
  await page.getByLabel("Model to test").fill("small");
  await save();
  await expect(row).toContainText(/Connected.*small answered.*lists 2 models/);
  expect(await (await page.reload())?.text()).not.toContain(KEY);
  await expectSound(page);

  await page.getByRole("button", { name: "Edit vLLM" }).click();
  await page.getByLabel("Base URL").fill(`${provider.baseUrl}/other`);
  await save();
  await expect(page.getByRole("dialog")).toContainText("A saved key is never sent to a new address.");
  await page.getByRole("button", { name: "Cancel" }).click();

  await provider.close();
  await page.getByRole("button", { name: "Test vLLM" }).click();
  await expect(row).toContainText("Test failed");
  await page.getByRole("button", { name: "Delete vLLM" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("No connections yet")).toBeVisible();
});
