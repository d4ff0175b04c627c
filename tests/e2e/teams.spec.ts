import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, type Page } from "@playwright/test";
import { TEAMS } from "../teams";
import { chooseFolder, expectSound, test } from "./fixtures";
import { BIN } from "./server";

if (TEAMS.length === 0) test("real teams' folders", () => test.skip(true, "No teams lie beside TRACE_CORPUS."));

async function printed(command: string, path: string) {
  const { stdout } = await promisify(execFile)(process.execPath, [BIN, command, path, "--json"], { maxBuffer: 1e8 });
  return JSON.parse(stdout);
}

const dollars = (usd: number) => `$${usd < 10 ? usd.toFixed(2) : Math.round(usd).toLocaleString("en-US")}`;

const amountOf = ({ monthlyUsd, share }, end = "mid") =>
  `${dollars(monthlyUsd[end])} a month (${Math.round(share[end] * 100)}%)`;

/** The page has the figures of the command's plan, and its best setting is one click away without scrolling. */
async function expectPlan(page: Page, [{ agent, saving, items }]) {
  const pasted = items
    .filter(({ tier, text }) => tier <= 2 && text)
    .sort((a, b) => b.saving.share.mid - a.saving.share.mid);
  const best = pasted.find(({ saving }) => saving.share.low >= 0) ?? pasted[0];
  await expect(page.getByRole("heading", { name: `Save about ${amountOf(saving)}` })).toBeInViewport();
  const copy = page.getByRole("region", { name: "Start here" }).getByRole("button", { name: /^Copy/ });
  await expect(copy).toBeInViewport({ ratio: 1 });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await copy.click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(best.text);

  const listed = page.getByRole("region", { name: `Plan for ${agent}` }).locator("li:has(h4)");
  await expect(listed).toHaveCount(items.length);
  for (const [index, item] of items.entries()) {
    await expect(listed.nth(index)).toContainText(item.title);
    await expect(listed.nth(index)).toContainText(amountOf(item.saving, item.atMost ? "high" : "mid"));
  }
}

const FEWEST_SESSIONS = Math.min(...TEAMS.map(({ sessions }) => sessions));

for (const { name, path, sessions, billed } of TEAMS) {
  const tag = sessions === FEWEST_SESSIONS ? [] : ["@slow"];
  test(`${name} imports whole, has one total everywhere, and gets the plan that optimize prints`, { tag }, async ({
    signedIn: page,
  }) => {
    test.setTimeout(900_000);
    const slowly = { timeout: 400_000 };
    const { totals } = await printed("inspect", path);
    const optimized = printed("optimize", path);
    expect({ calls: totals.calls, ...totals.recorded }).toMatchObject(billed ?? {});
    expect(totals).toMatchObject({ unpricedCalls: 0, unread: { failed: 0, skipped: 0 } });
    const spend = `$${totals.costUsd.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`;
    const calls = totals.calls.toLocaleString("en-US");

    await chooseFolder(page, path);
    await expect(page.getByText(`${sessions} imported`, { exact: true })).toBeVisible(slowly);
    await expect(page.getByText(`${calls} calls · `).first()).toContainText(spend);
    await expect(page.locator("dl", { hasText: "Recorded spend" })).toContainText(spend);
    await expectSound(page);

    await page.getByRole("button", { name: `Find savings in all ${sessions} traces` }).click();
    await expect(page.getByRole("region", { name: "Plan", exact: true })).toBeVisible(slowly);
    await expectPlan(page, (await optimized).plan);
    await expect(page.getByText(spend).first()).toBeVisible(slowly);
    await expectSound(page);

    await page.goto("/");
    await expect(page.getByRole("region", { name: "Summary" })).toContainText(`${spend} from `);
    await expectSound(page);

    await page.goto("/reviews/new");
    await page.getByLabel("From", { exact: true }).fill("2025-01-01");
    await page.getByRole("button", { name: "Start the review" }).click();
    await expect(page.getByRole("region", { name: "Summary" })).toContainText(`${spend} spent`, slowly);
    await expect(page.locator("dl", { hasText: "Recorded spend" })).toContainText(`${calls} calls`);
    await expect(page.getByRole("region", { name: "Plan", exact: true })).toContainText(/Save about \$[\d,.]+ a month/);
  });
}
