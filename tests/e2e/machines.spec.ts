import { exec, execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { CORPUS_FOLDER } from "../corpus/folder";
import { claudeLog } from "../logs";
import { expectSound, test } from "./fixtures";
import { BIN } from "./server";

const homes: string[] = [];
test.afterEach(() => {
  for (const home of homes.splice(0)) rmSync(home, { recursive: true });
});

/** Outside the checkout, the client can find no package. */
function newHome() {
  const HOME = mkdtempSync(path.join(tmpdir(), "turnweigh-home-"));
  homes.push(HOME);
  return {
    HOME,
    write(name: string, content: Uint8Array) {
      mkdirSync(path.dirname(path.join(HOME, name)), { recursive: true });
      writeFileSync(path.join(HOME, name), content);
    },
    run: async (command: string) =>
      (await promisify(exec)(command, { cwd: HOME, env: { HOME, PATH: process.env.PATH } })).stdout,
  };
}

async function commandFor(page: Page, person: string, { hook = false } = {}) {
  await page.goto("/settings/machines");
  await page.getByRole("button", { name: "Set up a machine" }).click();
  await page.getByLabel("Name").fill(person);
  await page.getByLabel("Sync whenever a conversation ends").setChecked(hook);
  await page.getByRole("button", { name: "Create command" }).click();
  return page.getByRole("dialog").locator("pre").innerText();
}

test("the copied command takes a machine that has only Node to its first sync", async ({ signedIn: page }) => {
  const home = newHome();
  home.write(".claude/projects/parser/a.jsonl", claudeLog());
  const output = await home.run(await commandFor(page, "Grace", { hook: true }));
  expect(output).toContain("Claude Code now syncs when a conversation ends");
  expect(output).toContain("as Grace: 1 imported.");

  await page.reload();
  await expect(page.getByRole("row", { name: /Grace/ })).toContainText("Masked text");
  await expectSound(page);
  await page.getByRole("button", { name: /^Remove / }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("No machine has reported yet")).toBeVisible();
});

const TEAMS = path.join(CORPUS_FOLDER ?? "", "../teams");
const CLAUDE = ".claude/projects/team";
const HOMES = { Ana: { "a-claude-code": CLAUDE, "a-codex": ".codex/sessions" }, Ben: { "b-claude-code": CLAUDE } };

async function inspect(...folders: string[]) {
  const { stdout } = await promisify(execFile)(process.execPath, [BIN, "inspect", ...folders, "--json"]);
  const { costUsd, calls } = JSON.parse(stdout).totals;
  return {
    cost: costUsd.toLocaleString("en-US", { style: "currency", currency: "USD" }),
    calls: `${calls.toLocaleString("en-US")} calls`,
  };
}

for (const sends of ["Masked text", "Figures only"]) {
  test(`two teams' homes sync twice, and Spend equals inspect: ${sends} @slow`, async ({ signedIn: page }) => {
    test.skip(!CORPUS_FOLDER || !existsSync(TEAMS), "There are no teams' logs beside TRACE_CORPUS.");
    test.setTimeout(1_200_000);
    if (sends === "Figures only") {
      await page.goto("/settings/privacy");
      await page.getByText("Figures only", { exact: true }).click();
      await page.getByRole("button", { name: "Save" }).click();
      await expect(page.getByRole("button", { name: "Save" })).toBeDisabled();
    }

    const folders: Record<string, string[]> = {};
    for (const [person, teams] of Object.entries(HOMES)) {
      const home = newHome();
      for (const [team, folder] of Object.entries(teams)) {
        for (const name of readdirSync(path.join(TEAMS, team))) {
          home.write(`${folder}/${name.replace(/\.gz$/, "")}`, gunzipSync(readFileSync(path.join(TEAMS, team, name))));
        }
      }
      folders[person] = Object.values(teams).map((folder) => path.join(home.HOME, folder));
      expect(await home.run(await commandFor(page, person))).toMatch(/: \d+ imported/);
      expect(await home.run("node .turnweigh-sync/client.mjs sync")).toMatch(/^Synced with \S+ as \w+: \d+ unchanged/);
      await page.reload();
      await expect(page.getByRole("row", { name: person })).toContainText(sends);
    }

    await page.goto("/spend?from=2025-06-01&to=2026-12-31");
    const { cost, calls } = await inspect(...Object.values(folders).flat());
    await expect(page.getByRole("main")).toContainText(cost);
    await expect(page.getByRole("main")).toContainText(calls);
    for (const [person, theirs] of Object.entries(folders)) {
      const row = page.getByRole("table", { name: "Spend by person" }).getByRole("row", { name: person });
      await expect(row).toContainText((await inspect(...theirs)).cost);
    }
  });
}
