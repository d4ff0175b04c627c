import { expect, type Page } from "@playwright/test";
import { test as base, expectSound, fillSetup, invite, OWNER } from "./fixtures";
import { CLIENT, startIdentityProvider } from "./identity-provider";

const test = base.extend<{ provider: Awaited<ReturnType<typeof startIdentityProvider>>; more: object }>({
  more: [{}, { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern.
  async provider({}, use) {
    const provider = await startIdentityProvider();
    await use(provider);
    provider.close();
  },
  settings: ({ provider, more }, use) =>
    use({
      TURNWEIGH_OIDC_ISSUER: provider.issuer,
      TURNWEIGH_OIDC_CLIENT_ID: CLIENT.id,
      TURNWEIGH_OIDC_CLIENT_SECRET: CLIENT.secret,
      TURNWEIGH_OIDC_NAME: "Acme ID",
      ...more,
    }),
});

test.beforeEach(({ provider, server }) => provider.register(server.url));

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const choose = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).click();
const expectInside = (page: Page) => expect(page.getByRole("button", { name: "Account and workspace" })).toBeVisible();

async function signInAs(page: Page, subject: string, from: string) {
  await page.goto(from);
  await press(page, "Continue with Acme ID");
  await choose(page, subject);
}

async function givePassword(page: Page, password: string, button: string) {
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(password);
  await press(page, button);
}

test("a colleague gets in through the provider once the owner opens the workspace to their domain", async ({
  signedIn: owner,
  newVisitor,
  server,
}) => {
  const grace = await newVisitor();
  await signInAs(grace, "grace", `${server.url}/traces?sort=cost#main`);
  await expect(grace.getByText("No workspace is open to your email address")).toBeVisible();
  expect(await grace.content()).not.toContain("own secret");
  await expectSound(grace);

  await owner.goto("/settings/members");
  await owner.getByLabel("Email domains").fill("@Example.com");
  await press(owner, "Save");
  await expect(owner.getByText("Saved.")).toBeVisible();

  await press(grace, "Continue with Acme ID");
  await expect(grace).toHaveURL(/\/w\/\w{8}\/traces\?sort=cost#main$/);
  await owner.reload();
  await expect(owner.getByText("grace@example.com · Single sign-on")).toBeVisible();
  await expect(owner.getByLabel("Role of Grace Hopper")).toHaveValue("viewer");
});

test("an account with the same address is connected only by its password, which then stops working @slow", async ({
  signedIn: before,
  newVisitor,
  server,
}) => {
  const ada = await newVisitor();
  await signInAs(ada, "ada", `${server.url}/sign-in`);
  await expect(ada.getByText("An account here already has your email address")).toBeVisible();
  await expectSound(ada);
  await givePassword(ada, "a wrong guess", "Connect");
  await expect(ada.getByText("The email or the password is wrong.")).toBeVisible();
  await givePassword(ada, OWNER.password, "Connect");
  await expectInside(ada);
  await ada.goto(`${server.url}/settings/account`);
  await expect(ada.getByText("ada@example.com signs in with Acme ID, and has no password here.")).toBeVisible();

  await before.reload();
  await givePassword(before, OWNER.password, "Sign in");
  await expect(before.getByText("The email or the password is wrong.")).toBeVisible();
});

test("an invitation outlasts a cancelled try, and admits an address that is not verified @slow", async ({
  signedIn: owner,
  newVisitor,
}) => {
  const una = await newVisitor();
  await signInAs(una, "cancel", await invite(owner, "member"));
  await expect(una.getByText("The sign-in was cancelled")).toBeVisible();
  await press(una, "Continue with Acme ID");
  await choose(una, "una");
  await expectInside(una);
  await owner.reload();
  await expect(owner.getByLabel("Role of Una")).toHaveValue("member");
});

test("the provider's answer works once, in the browser that asked, and an outage is explained @slow", async ({
  signedIn: owner,
  newVisitor,
  server,
  provider,
}) => {
  const [grace, other] = [await newVisitor(), await newVisitor()];
  const link = await invite(owner, "member");
  const answer = grace.waitForRequest(/\/sign-in\/callback/);
  await signInAs(grace, "grace", link);
  await expectInside(grace);
  await other.goto((await answer).url());
  await expect(other.getByText("began in another browser")).toBeVisible();

  provider.close();
  await other.goto(`${server.url}/sign-in`);
  await press(other, "Continue with Acme ID");
  await expect(other.getByText("The provider could not be reached")).toBeVisible();
  expect(server.output).toMatch(/"cause":"[^"]+","msg":"A single sign-on failed"/);
  await givePassword(other, OWNER.password, "Sign in");
  await expectInside(other);
});

test.describe("when it is required", () => {
  test.use({ more: { TURNWEIGH_OIDC_REQUIRED: "true" } });

  test("the first owner is connected at once, and no page asks for a password @slow", async ({ page, newVisitor }) => {
    await page.goto("/");
    await fillSetup(page);
    await press(page, "Create workspace");
    await choose(page, "ada");
    await expectInside(page);
    const link = await invite(page, "viewer");
    const visitor = await newVisitor();
    for (const address of [link, new URL("/sign-in", link).href]) {
      await visitor.goto(address);
      await expect(visitor.getByRole("button", { name: "Continue with Acme ID" })).toBeVisible();
      await expect(visitor.getByLabel("Password")).toHaveCount(0);
    }
  });
});
