import { expect } from "@playwright/test";
import { claudeLog } from "../logs";
import { expectSound, fillSetup, OWNER, test, upload } from "./fixtures";
import { Server } from "./server";

test("a second start on one folder is refused, and a start after kill -9 has the data", async ({
  signedIn: page,
  server,
}) => {
  await upload(page, { "log.jsonl": claudeLog() });
  await expect(new Server(server.dataDir).start()).rejects.toThrow(/status 1: .*already running on the data folder/);
  expect(await (await page.request.get("/api/health")).json()).toMatchObject({ status: "ok" });

  await server.restart("SIGKILL");
  await page.goto("/");
  await expect(page.getByRole("link", { name: "Fix the parser" })).toBeVisible();
  expect(await server.stop()).toBe(0);
});

test("once there is an owner, the only way in is to sign in, under either local name", async ({
  signedIn: page,
  server,
}) => {
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/sign-in");
  await expectSound(page);
  const signUp = await page.request.post("/api/auth/sign-up/email", { data: { ...OWNER, email: "eve@example.com" } });
  expect(signUp.status()).toBe(404);

  for (const origin of [server.url, server.url.replace("127.0.0.1", "localhost")]) {
    for (const closed of ["/setup", "/spend"]) {
      await page.goto(origin + closed);
      await expect(page).toHaveURL((url) => url.origin + url.pathname === `${origin}/sign-in`);
    }
    await page.getByLabel("Email").fill(OWNER.email.toUpperCase());
    await page.getByLabel("Password").fill("not the password");
    await page.keyboard.press("Enter");
    await expect(page.getByText("The email or the password is wrong.")).toBeVisible();
    await page.getByLabel("Password").fill(OWNER.password);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(new RegExp(`^${origin}/w/\\w+/spend$`));
  }
});

test.describe("with a public address", () => {
  test.use({ settings: { TURNWEIGH_URL: "http://turnweigh.example" } });

  test("the first visitor needs the token printed at start", async ({ page, server }) => {
    await page.goto("/");
    await fillSetup(page);
    await page.getByLabel("Setup token").fill("a guess");
    await page.keyboard.press("Enter");
    await expect(page.getByText("That is not the setup token")).toBeVisible();
    await expectSound(page);

    await page.getByLabel("Setup token").fill(/Setup token: (\S+)/.exec(server.output)[1]);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/\/spend$/);

    // A proxy passes on the browser's origin, and may put its own upstream in the Host header.
    const headers = { origin: "http://turnweigh.example" };
    const proxied = await page.request.post("/api/uploads?name=log.jsonl", { headers, data: claudeLog() });
    expect(await proxied.json()).toMatchObject({ files: [{ status: "imported" }] });
  });
});
