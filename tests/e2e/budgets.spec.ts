import { expect } from "@playwright/test";
import { billedLog } from "../logs";
import { startProvider } from "../providers/server";
import { expectSound, test, upload } from "./fixtures";

test("a spent budget shows in the app and reaches the webhook once, across a restart", async ({
  signedIn: page,
  server,
}) => {
  const receiver = await startProvider(() => ({ body: "ok" }));
  await page.goto("/traces");
  await upload(page, {
    "today.jsonl": billedLog("Today", { at: new Date().toISOString(), usage: { output: 400_000 } }),
  });

  await page.goto("/settings/alerts");
  await page.getByRole("button", { name: "Add a webhook" }).click();
  await page.getByLabel("Address").fill(receiver.baseUrl);
  await page.getByRole("button", { name: "Save webhook" }).click();
  await expect(page.getByRole("dialog").locator("code")).toContainText("whsec_");
  await page.getByRole("button", { name: "Done" }).click();
  await page.getByRole("button", { name: "Send a test" }).click();
  await expect(page.getByText("The test arrived.")).toBeVisible();
  await expectSound(page);

  await page.getByRole("link", { name: "Budgets" }).click();
  await page.getByRole("button", { name: "Set a budget" }).click();
  await page.getByLabel("Dollars a month").fill("5");
  await page.getByRole("button", { name: "Save budget" }).click();
  await expect(page.getByRole("list", { name: "Budgets" })).toContainText("$6.00 of $5.00 · 120%");
  await expectSound(page);
  await expect.poll(() => receiver.requests.length, { timeout: 60_000 }).toBe(2);

  await server.restart();
  await page.reload();
  await page.getByRole("link", { name: "Alerts, 1 new" }).click();
  await expect(page.getByRole("list", { name: "Alerts" })).toContainText(
    /spent all of its \$5\.00 .*Sent to the webhook/,
  );
  await expectSound(page);
  await page.getByRole("button", { name: /^Dismiss/ }).click();
  await expect(page.getByRole("link", { name: "Alerts", exact: true })).toBeVisible();

  const [, { body }] = receiver.requests;
  await page.goto(body.alert.url);
  await expect(page.getByRole("list", { name: "Budgets" })).toContainText("$1.00 over.");
  expect(receiver.requests.map(({ body }) => body.alert.kind)).toEqual(["test", "threshold"]);
  await receiver.close();
});
