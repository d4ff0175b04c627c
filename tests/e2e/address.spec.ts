import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { claudeLog } from "../logs";
import { expectSound, invite, join, OWNER, test, upload } from "./fixtures";

const menuOf = (page: Page) => page.getByRole("button", { name: "Account and workspace" });
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const rootOf = (page: Page) => /^.*\/w\/[\da-f]{8}/.exec(page.url())[0];

async function signIn(page: Page, { email, password } = OWNER) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await press(page, "Sign in");
}

async function signOut(page: Page) {
  await menuOf(page).click();
  await press(page, "Sign out");
  await expect(page).toHaveURL("/sign-in");
}

/** Resolves to its address. */
async function addWorkspace(page: Page, name: string) {
  await page.goto("/settings/members");
  await press(page, "New workspace");
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  await press(page, "Create workspace");
  await expect(menuOf(page)).toContainText(name);
  return rootOf(page);
}

test("a tab keeps to its workspace, older addresses find theirs, and a link outlasts signing in", async ({
  signedIn: page,
  context,
}) => {
  const home = rootOf(page);
  const other = await context.newPage();
  const research = await addWorkspace(other, "Research");

  await test.step("the first tab uploads, reads, exports and saves in the first workspace", async () => {
    await upload(page, { "log.jsonl": claudeLog() });
    await page.getByRole("table").getByRole("link", { name: "Fix the parser" }).click();
    await expect(page).toHaveURL(new RegExp(`^${home}/traces/.{36}$`));
    const download = page.waitForEvent("download");
    await page.locator("a[download]").click();
    expect((await download).url()).toContain(`${home}/api/exports/trace/`);
    expect(await readFile(await (await download).path(), "utf8")).toContain("Fix the parser");
  });
  const trace = page.url();
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("link", { name: "Members" }).click();
  await page.getByLabel("Workspace name").fill("Platform");
  await press(page, "Rename");
  await expect(menuOf(page)).toContainText("Platform");
  await other.goto("/traces");
  await expect(other).toHaveURL(`${research}/traces`);
  await expect(menuOf(other)).toContainText("Research");
  await expect(other.getByText("Fix the parser")).toHaveCount(0);

  await test.step("an address without a workspace goes to its item's, and is never written to", async () => {
    const bare = trace.replace(home, "");
    await other.goto(`${bare}/step?step=1#main`);
    await expect(other).toHaveURL(`${trace}/step?step=1#main`);
    expect((await other.request.get(bare.replace("/traces", "/api/exports/trace"))).status()).toBe(200);
    const refused = await other.request.post("/api/uploads?name=log.jsonl", { data: claudeLog() });
    expect((await refused.json()).error.message).toContain("names no workspace");
    const html = await (await other.request.get(trace)).text();
    expect(html.match(/<a [^>]*href="\/(?!w\/)[^"]*"/g), "links before any script has run").toBeNull();
  });

  await test.step("signing in leads to the page that was asked for, and only on this server", async () => {
    await signOut(page);
    await page.goto(`${research}/traces?sort=cost#main`);
    await signIn(page);
    await expect(page).toHaveURL(`${research}/traces?sort=cost#main`);
    await expect(menuOf(page)).toContainText("Research");
    await signOut(page);
    await page.goto("/sign-in?next=//example.invalid/spend");
    await signIn(page);
    await expect(page).toHaveURL(`${home}/spend`);
  });
});

test("a removed member's tab changes nothing, and they can open their other workspace or sign out @slow", async ({
  signedIn: owner,
  newVisitor,
}) => {
  const grace = await newVisitor();
  const home = rootOf(owner);
  await join(grace, await invite(owner, "Owner"));
  const research = await addWorkspace(owner, "Research");
  await grace.goto(await invite(owner, "Owner"));
  await press(grace, "Join");
  await expect(grace).toHaveURL(`${research}/spend`);
  await grace.goto(`${research}/settings/members`);

  async function removeFrom(root: string) {
    await owner.goto(`${root}/settings/members`);
    await press(owner, "Remove Grace Hopper");
    await press(owner, "Remove");
    await expect(owner.getByRole("list", { name: "Members" }).getByRole("listitem")).toHaveCount(1);
  }
  await removeFrom(research);
  await grace.getByLabel("Workspace name").fill("Taken over");
  await press(grace, "Rename");
  await expect(grace.getByRole("heading", { name: "You are not in that workspace" })).toBeVisible();
  await expectSound(grace);
  await grace.getByRole("link", { name: "My team" }).click();
  await expect(grace).toHaveURL(`${home}/spend`);
  await expect(menuOf(grace)).toContainText("My team");

  await removeFrom(home);
  await grace.goto(`${home}/traces`);
  await expect(grace.getByText("grace@example.com belongs to no workspace.")).toBeVisible();
  await press(grace, "Sign out");
  await signIn(grace);
  await expect(grace).toHaveURL(`${home}/traces`);
});

test("Back, across a sign-in, shows each page in its own workspace @slow", async ({ signedIn: page }) => {
  const research = await addWorkspace(page, "Research");
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Traces" }).click();
  await expect(page).toHaveURL(`${research}/traces`);
  await signOut(page);
  await signIn(page);
  await expect(menuOf(page)).toContainText("My team");
  await page.evaluate(() => history.go(-2));
  await expect(page).toHaveURL(`${research}/traces`);
  await expect(menuOf(page)).toContainText("Research");
});

test("a large upload arrives whole at a workspace's address @slow", async ({ signedIn: page }) => {
  const padding = Buffer.from(`${JSON.stringify({ type: "progress", data: "x".repeat(1_000) })}\n`.repeat(15_000));
  await upload(page, { "log.jsonl": Buffer.concat([padding, claudeLog()]) });
  await expect(page.getByRole("table").getByRole("link", { name: "Fix the parser" })).toBeVisible();
});
