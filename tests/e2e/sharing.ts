import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { parse } from "csv-parse/sync";

/** Makes an API key as a user does. */
export async function keyOf(page: Page) {
  await page.goto("/settings/api-keys");
  await page.getByRole("button", { name: "New key" }).click();
  await page.getByLabel("Name").fill("Test");
  await page.getByRole("button", { name: "Create key" }).click();
  return page.getByRole("dialog").locator("code").innerText();
}

/** A caller of the API that has a new key and no cookies. */
export async function apiOf(page: Page) {
  const authorization = `Bearer ${await keyOf(page)}`;
  const { origin } = new URL(page.url());
  return (method: string, path: string, body?, headers = {}) =>
    fetch(`${origin}/api/v1${path}`, {
      method,
      headers: { authorization, ...headers },
      body: body instanceof Uint8Array || body instanceof Blob ? body : JSON.stringify(body),
    });
}

/** Starts a comparison or a run, and resolves to it once it has its report. */
export async function finish(api, path: string, request) {
  const started = await (await api("POST", path, request)).json();
  expect(started.error).toBeNull();
  const get = async () => (await api("GET", `${path}/${started.id}`)).json();
  await expect.poll(async () => (await get()).report, { timeout: 90_000 }).not.toBeNull();
  return get();
}

export async function uploadThrough(api, name: string, bytes: Uint8Array, origin = {}): Promise<string> {
  const { files } = await (await api("POST", `/traces?${new URLSearchParams({ name, ...origin })}`, bytes)).json();
  return files[0].traces[0].id;
}

export const REFERENCE_RUN = {
  agents: [{ model: "reference" }],
  plan: { environment: "warehouse", specs: ["full-history", "state"], steps: [12], seeds: 3 },
};

/** Every download in the page's Export menu. */
export async function exportsOf(page: Page, ticked?: string) {
  const texts = [];
  for (const index of [0, 1, 2, 3]) {
    await page.getByRole("button", { name: "Export" }).click();
    if (ticked && index === 0) await page.getByRole("menuitemcheckbox", { name: ticked }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("menuitem").nth(index).click();
    texts.push(await readFile(await (await download).path(), "utf8"));
    await expect(page.getByRole("menu")).toBeHidden();
  }
  const [summary, steps] = texts.slice(0, 2).map((text) => parse(text, { columns: true, bom: true }));
  return { summary, steps, json: JSON.parse(texts[2]), markdown: texts[3] };
}

/** Goes from a report's page to its new link. */
export async function shareFrom(page: Page, { title = "For finance", note = "", everything = false } = {}) {
  await page.getByRole("link", { name: "Share", exact: true }).click();
  const preview = page.getByRole("region", { name: "Preview" });
  await page.getByLabel("Title", { exact: true }).fill(title);
  await page.getByLabel("Note for the reader").fill(note);
  await expect(preview.getByRole("heading", { level: 1 })).toHaveText(title);
  for (const box of everything ? await page.getByRole("checkbox").all() : []) {
    await box.check();
    await expect(preview).toHaveAttribute("aria-busy", "false");
  }
  await page.getByRole("button", { name: "Create link" }).click();
  return page.getByLabel("Share link").inputValue();
}

export const printedPages = async (page: Page, format = "A4") =>
  (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length;

/** Reviews January 2026, which holds the calls of `claudeLog`, and waits for its plan. */
export async function reviewJanuary(page: Page, title: string) {
  await page.goto("/reviews/new");
  await page.getByLabel("From", { exact: true }).fill("2026-01-01");
  await page.getByLabel("To", { exact: true }).fill("2026-01-31");
  await page.getByLabel("Title").fill(title);
  await page.getByRole("button", { name: "Start the review" }).click();
  await expect(page.getByRole("region", { name: "Plan", exact: true })).toBeVisible({ timeout: 90_000 });
}

export async function addComment(page: Page, text: string) {
  await page.getByLabel("Your comment").fill(text);
  await page.getByRole("button", { name: "Add comment" }).click();
  await expect(page.getByRole("list", { name: "Comments" })).toContainText(text);
}
