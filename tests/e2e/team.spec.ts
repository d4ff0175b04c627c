import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, type Page } from "@playwright/test";
import { chainedLog, claudeLog } from "../logs";
import { expectSound, invite, join, OWNER, test, upload } from "./fixtures";
import { BIN } from "./server";
import { addComment, apiOf, finish, REFERENCE_RUN, reviewJanuary, uploadThrough } from "./sharing";

const CHANGES =
  /^(Upload|Share$|Delete|Change and run|Search|Get a plan|Set up a|Compare |Decide|Refresh|Add comment|New (comparison|review|report)|Launch|Invite|Rename)/;

const controlsThatChange = (page: Page) =>
  page.getByRole("button", { name: CHANGES }).or(page.getByRole("link", { name: CHANGES }));

async function signIn(page: Page, password: string) {
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

async function pickRole(owner: Page, role: string) {
  await owner.goto("/settings/members");
  const saved = owner.waitForResponse((response) => response.request().method() === "POST");
  await owner.getByLabel("Role of Grace Hopper").selectOption(role);
  await owner.getByRole("button", { name: "Change role" }).click();
  await saved;
}

test("an invitation works once, a role holds at once, and removal ends an open session and its key", async ({
  signedIn: owner,
  newVisitor,
}) => {
  const link = await invite(owner, "Viewer");
  await expectSound(owner);
  await owner.getByRole("button", { name: "Done" }).click();
  await expect(owner.getByRole("list", { name: "Open invitations" })).toContainText(/Grace.*Viewer/s);

  const grace = await newVisitor();
  await grace.goto(link);
  await expect(grace.getByText("Ada invited you with the Viewer role.")).toBeVisible();
  await expectSound(grace);
  await join(grace, link);
  await grace.goto(link);
  await expect(grace.getByRole("heading", { name: "This invitation is not open" })).toBeVisible();
  await expectSound(grace);

  const api = await apiOf(grace);
  await grace.getByRole("button", { name: "Done" }).click();
  await expectSound(grace);
  expect((await api("POST", "/traces", claudeLog())).status).toBe(403);

  await pickRole(owner, "Member");
  await expectSound(owner);
  expect((await api("POST", "/traces", claudeLog())).status).toBe(200);
  await grace.goto("/traces");
  await upload(grace, { "second.jsonl": claudeLog({ title: "Second task" }) });

  await owner.getByRole("button", { name: "Remove Grace Hopper" }).click();
  await owner.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(owner.getByRole("list", { name: "Members" }).getByRole("listitem")).toHaveCount(1);
  expect((await api("GET", "/traces")).status).toBe(401);
  await grace.getByRole("link", { name: "Second task" }).last().click();
  await expect(grace.getByText("grace@example.com belongs to no workspace.")).toBeVisible();

  await grace.goto(await invite(owner, "Member"));
  await grace.getByRole("button", { name: "Join" }).click();
  await expect(grace.getByRole("table", { name: "Traces of the day" })).toContainText("Second task");
  expect((await api("GET", "/traces")).status).toBe(401);
});

test("a viewer reads every report, and is offered nothing that would be refused", { tag: "@slow" }, async ({
  signedIn: owner,
  newVisitor,
}) => {
  const api = await apiOf(owner);
  const trace = await uploadThrough(api, "long.jsonl", chainedLog("Fix the parser"));
  const comparison = await finish(api, "/comparisons", { traceIds: [trace], specs: ["mask:keep=10,every=25"] });
  const search = await finish(api, "/comparisons", { traceIds: [trace], specs: "search" });
  const comparisons = [comparison, search].map(({ id }) => `/comparisons/${id}`);
  const run = await finish(api, "/runs", REFERENCE_RUN);
  await reviewJanuary(owner, "January");
  await addComment(owner, "Worth a try.");
  const review = new URL(owner.url()).pathname;

  const viewer = await newVisitor();
  await join(viewer, await invite(owner, "Viewer"));
  const lists = [
    "/settings/people",
    "/settings/projects",
    "/traces",
    "/reports",
    "/comparisons",
    "/runs",
    "/reviews",
    "/settings/members",
  ];
  for (const path of [...lists, `/traces/${trace}`, ...comparisons, `/runs/${run.id}`, review]) {
    await Promise.all([owner.goto(path), viewer.goto(path)]);
    await expect(controlsThatChange(owner).first(), path).toBeVisible();
    await expect(viewer.getByRole("heading", { level: 1 })).toHaveText(await owner.locator("h1").innerText());
    await expect(controlsThatChange(viewer), path).toHaveText([]);
  }
  await expect(viewer.getByRole("list", { name: "Comments" })).toContainText("Worth a try.");
  await expect(viewer.getByRole("button", { name: "Export" })).toBeVisible();
  await expectSound(viewer);

  for (const path of ["/comparisons/new", "/runs/new", "/reviews/new", `/shares/new?kind=run&id=${run.id}`]) {
    await viewer.goto(path);
    await expect(viewer.getByRole("heading", { name: "This needs the member role" })).toBeVisible();
  }
});

test("a new workspace starts empty, and the account menu leads back", async ({ signedIn: page }) => {
  await upload(page, { "log.jsonl": claudeLog() });
  await page.goto("/settings/members");
  await page.getByLabel("Workspace name").fill("Platform");
  await page.getByRole("button", { name: "Rename" }).click();
  const menu = page.getByRole("button", { name: "Account and workspace" });
  await expect(menu).toContainText("Platform");
  await page.getByRole("button", { name: "New workspace" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("Research");
  await page.getByRole("button", { name: "Create workspace" }).click();
  await expect(page.getByText("Drop your agent's logs here")).toBeVisible();

  await menu.click();
  await expectSound(page);
  await page.getByRole("link", { name: "Platform" }).click();
  await expect(page.getByRole("table", { name: "Traces of the day" })).toContainText("Fix the parser");
  await expect(page.getByRole("dialog", { name: "Account" })).toBeHidden();
});

test("the operator resets a lost password, and its owner then chooses a new one", { tag: "@slow" }, async ({
  signedIn: page,
  server,
}) => {
  const env = { TURNWEIGH_DATA_DIR: server.dataDir };
  const reset = (email: string) => promisify(execFile)(process.execPath, [BIN, "reset-password", email], { env });
  await server.stop();
  await expect(reset("nobody@example.com")).rejects.toMatchObject({ stderr: expect.stringContaining("nobody@") });
  const [, password] = /: (\S+)\n/.exec((await reset(OWNER.email)).stdout);
  await server.start();

  await page.goto("/traces");
  await signIn(page, OWNER.password);
  await expect(page.getByText("The email or the password is wrong.")).toBeVisible();
  await signIn(page, password);
  await expect(page).toHaveURL(/\/traces$/);

  await page.goto("/settings/account");
  await page.getByLabel("Current password").fill(password);
  await page.getByLabel("New password").fill("a better horse");
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page.getByText("Password changed.")).toBeVisible();
  await page.getByRole("button", { name: "Account and workspace" }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await signIn(page, "a better horse");
  await expect(page).toHaveURL(/\/spend$/);
});
