import { execFile } from "node:child_process";
import { cp, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import type { Server } from "../e2e/server";
import { startProvider } from "../rig/provider/server";
import { readingModel } from "../rig/reader";
import { CHECKOUT, run } from "./ways";

const APP = path.join(import.meta.dirname, "app");

/** Uses the package that is installed in the server's folder as an app would. */
export async function useLibrary(server: Server, apiKey: string, log: string): Promise<void> {
  const home = server.dataDir;
  const provider = await startProvider({ reply: readingModel() });
  const env = {
    ...{ TURNWEIGH_URL: server.url, TURNWEIGH_API_KEY: apiKey, PROVIDER_URL: provider.url },
    ...{ ANTHROPIC_BASE_URL: `${provider.url}/v1`, ANTHROPIC_API_KEY: "dummy" },
  };
  async function node(...args: string[]): Promise<string> {
    const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: home, env });
    expect(stderr).toBe("");
    return stdout;
  }
  const billed = () => provider.ledger.splice(0).reduce((sum, { costUsd }) => sum + costUsd, 0);
  async function stored(tag: string) {
    const headers = { authorization: `Bearer ${apiKey}` };
    return (await (await fetch(`${server.url}/api/v1/traces?${new URLSearchParams({ tag })}`, { headers })).json())
      .data;
  }
  const costOf = (traces) => traces.reduce((sum, { costUsd }) => sum + costUsd, 0);
  await cp(APP, home, { recursive: true });

  try {
    await test.step("it gives the command line's JSON, and loads nothing of the server's", async () => {
      const command = async (...args) => JSON.parse(await run(home, server.bin, ...args, log, "--json"));
      expect(JSON.parse(await node("analyse.js", log))).toEqual([
        await command("inspect"),
        await command("replay", "--strategy", "window:steps=5", "--per-step"),
        await command("optimize", "--monthly", "100"),
      ]);
    });

    await test.step("the manual's example masks, recalls and reports its bill", async () => {
      const manual = await readFile(path.join(home, "node_modules/turnweigh/docs/library.md"), "utf8");
      const [, example] = /```js\n(.*?)```/s.exec(manual);
      expect(example.trim().split("\n")).toHaveLength(10);
      await writeFile(path.join(home, "example.js"), example);
      expect(await node("example.js")).toBe("Done.\n");
      const traces = await stored("strategy=mask:keep=10,every=25");
      expect(traces).toMatchObject([{ calls: 28 }]);
      expect(costOf(traces)).toBeCloseTo(billed(), 6);
    });

    await test.step("an A/B test on three providers reaches the server and a folder, with its outcomes", async () => {
      expect(await node("experiment.js")).toBe("0 0\n");
      const [control, variant] = [await stored("arm=control"), await stored("arm=variant")];
      expect(
        [control, variant].map((traces) => traces.map(({ taskId, outcome }) => `${taskId} ${outcome}`).sort()),
      ).toEqual([
        ["anthropic 1", "google 1", "openai 1"],
        ["anthropic 0", "google 0", "openai 0"],
      ]);
      expect(provider.ledger.some(({ purpose }) => purpose === "writer")).toBe(true);
      const { totals } = JSON.parse(await run(home, server.bin, "inspect", "traces", "--json"));
      const bill = billed();
      expect(costOf([...control, ...variant])).toBeCloseTo(bill, 6);
      expect(totals.costUsd).toBeCloseTo(bill, 6);
    });
    expect(provider.exchanges.flatMap(({ rejection }) => rejection ?? [])).toEqual([]);
  } finally {
    await provider.close();
  }

  await test.step("its types hold for a strict consumer", async () => {
    const tsc = [
      path.join(CHECKOUT, "node_modules/.bin/tsc"),
      "--typeRoots",
      path.join(CHECKOUT, "node_modules/@types"),
    ];
    for (const [module, resolution] of [
      ["nodenext", "nodenext"],
      ["esnext", "bundler"],
    ]) {
      const printed = await run(
        home,
        ...tsc,
        "--pretty",
        "false",
        "--module",
        module,
        "--moduleResolution",
        resolution,
      ).catch(({ stdout, stderr }) => stdout || stderr);
      // The AI SDK's own declarations fail under these settings.
      expect(printed.split("\n").filter((line) => /^(?!\s|$|\S*node_modules\/(ai|@ai-sdk)\/)/.test(line))).toEqual([]);
    }
  });
}
