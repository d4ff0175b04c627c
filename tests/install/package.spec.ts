import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { expect } from "@playwright/test";
import { upload } from "../e2e/fixtures";
import { keyOf, shareFrom } from "../e2e/sharing";
import { claudeLog } from "../logs";
import { useLibrary } from "./library";
import { INSTALLS, run } from "./ways";

for (const { way, test } of INSTALLS) {
  test(`${way}, it replays a log, serves the main job and is a library`, async ({ signedIn: page, server }) => {
    const home = server.dataDir;
    const log = claudeLog({ calls: 60 });
    await writeFile(path.join(home, "log.jsonl"), log);
    const printed = await run(home, server.bin, "replay", "log.jsonl", "--strategy", "window:steps=5", "--json");
    expect(JSON.parse(printed).strategies.map(({ peakPrompt }) => peakPrompt)).toEqual([60_000, 6_000]);

    await upload(page, { "log.jsonl": log });
    await page.getByRole("link", { name: "Fix the parser" }).click();
    await page.getByRole("link", { name: "Compare strategies" }).click();
    await page.getByRole("button", { name: "Compare 6 strategies" }).click();
    await expect(page.getByRole("figure", { name: "Prompt growth" }).locator(".recharts-line")).toHaveCount(6);
    expect((await fetch(`${await shareFrom(page)}/preview.png`)).status).toBe(200);
    expect(existsSync(path.join(home, ".turnweigh/postgres"))).toBe(true);
    await useLibrary(server, await keyOf(page), "log.jsonl");
  });
}
