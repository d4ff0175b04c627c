import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { Server } from "./server";

export const OWNER = { name: "Ada", email: "ada@example.com", password: "correct horse" };

interface Fixtures {
  /** Extra settings for the server, set with `test.use`. */
  settings: Record<string, string>;
  /** A server of the test's own, on a copy of `startedOnce`. */
  server: Server;
  /** The page of a new owner, at the empty list of traces. */
  signedIn: Page;
  /** Opens a page for another person, signed out. It is closed with the test. */
  newVisitor(): Promise<Page>;
}

interface WorkerFixtures {
  /** The data folder that a first start leaves. Making its database is most of that start. */
  startedOnce: string;
}

const newFolder = () => mkdtemp(path.join(tmpdir(), "turnweigh-"));

/** A click before React has taken the page over is lost, so none can land until Next has added its announcer. */
function holdClicks() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("body:not(:has(next-route-announcer)) { pointer-events: none }");
  document.adoptedStyleSheets = [sheet];
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  startedOnce: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern.
    async ({}, use) => {
      const server = new Server(await newFolder());
      await server.start();
      expect(await server.stop()).toBe(0);
      await use(server.dataDir);
      await rm(server.dataDir, { recursive: true });
    },
    { scope: "worker" },
  ],

  settings: [{}, { option: true }],

  async server({ settings, startedOnce }, use) {
    const server = new Server(await newFolder(), settings);
    await cp(startedOnce, server.dataDir, { recursive: true });
    await server.start();
    await use(server);
    await server.stop();
    await rm(server.dataDir, { recursive: true });
  },

  baseURL: ({ server }, use) => use(server.url),

  async context({ context }, use) {
    await context.addInitScript(holdClicks);
    await use(context);
  },

  async newVisitor({ browser }, use) {
    const pages: Page[] = [];
    await use(async () => {
      const page = await (await browser.newContext()).newPage();
      await page.addInitScript(holdClicks);
      pages.push(page);
      return page;
    });
    for (const page of pages) await page.context().close();
  },

  async signedIn({ page }, use) {
    await page.goto("/");
    await fillSetup(page);
    await page.getByRole("button", { name: "Create workspace" }).click();
    await expect(page).toHaveURL(/\/spend$/);
    await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Traces" }).click();
    await expect(page.getByRole("heading", { level: 1, name: "Traces" })).toBeVisible();
    await use(page);
  },
});

export async function fillSetup(page: Page) {
  await page.getByLabel("Your name").fill(OWNER.name);
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(OWNER.password);
}

/** Resolves to a new invitation's link, and leaves its dialog open. */
export async function invite(owner: Page, role: string) {
  await owner.goto("/settings/members");
  await owner.getByRole("button", { name: "Invite" }).click();
  await owner.getByLabel("Who it is for").fill("Grace");
  await owner.getByRole("dialog").getByLabel("Role").selectOption(role);
  await owner.getByRole("button", { name: "Create link" }).click();
  return owner.getByRole("dialog").locator("code").innerText();
}

/** Accepts an invitation as Grace Hopper, with a new account. */
export async function join(page: Page, link: string) {
  await page.goto(link);
  await page.getByLabel("Your name").fill("Grace Hopper");
  await page.getByLabel("Email").fill("grace@example.com");
  await page.getByLabel("Password").fill("another horse");
  await page.getByRole("button", { name: "Create account and join" }).click();
  await expect(page).toHaveURL(/\/spend$/);
}

/** Uploads files, given by name, and waits until each has its result. */
export async function upload(page: Page, files: Record<string, Buffer>) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Upload files" }).click();
  await (await chooser).setFiles(
    Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "text/plain" })),
  );
  await expect(page.getByRole("button", { name: "Dismiss" })).toBeVisible();
}

/** Chromium now and then drops a choice of folder without any event. A person would choose it again. */
export async function chooseFolder(page: Page, folder: string) {
  const input = page.locator("input[webkitdirectory]");
  await expect(() => input.setInputFiles(folder, { timeout: 20_000 })).toPass({ timeout: 90_000 });
}

/** The themes differ in colour alone, so the second needs only the rules that look at it. */
const RULES = { dark: { runOnly: ["color-contrast", "link-in-text-block"] }, light: {} };

/** The page passes axe in both themes, fits a phone, and has logged no error. */
export async function expectSound(page: Page) {
  await expect(page).toHaveTitle(/Turnweigh/);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // The default mode opens a second page for each check, to join the results of frames. No page has any.
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const { violations } = await axe.options({ ...RULES[colorScheme], resultTypes: ["violations"] }).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  }

  const viewport = page.viewportSize();
  await page.setViewportSize({ width: 375, height: 700 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  await page.setViewportSize(viewport);

  const logged = (await page.consoleMessages()).filter((message) => message.type() === "error");
  expect(logged.map((message) => `${message.text()} (${message.location().url})`)).toEqual([]);
  expect(await page.pageErrors()).toEqual([]);
}
