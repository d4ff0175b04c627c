import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import path from "node:path";
import { expect } from "@playwright/test";
import { test as base } from "../e2e/fixtures";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Adds `llama`: llama.cpp on loopback, serving the GGUF file named by MODEL_FILE, and connected to the workspace. */
export const test = base.extend({
  async llama({ signedIn: page }, use) {
    const file = process.env.MODEL_FILE;
    if (!file) throw new Error("Set MODEL_FILE to a GGUF file, and put llama-server on the PATH.");
    const [port, model] = [await freePort(), path.basename(file, ".gguf")];
    const flags = [
      "--model",
      file,
      "--alias",
      model,
      "--host",
      "127.0.0.1",
      "--port",
      String(port),
      "--ctx-size",
      "8192",
      "--parallel",
      process.env.LLAMA_ARG_N_PARALLEL ?? "1",
    ];
    const server = spawn("llama-server", [...flags, "--jinja", "--offline"], { stdio: "ignore" });
    try {
      const isUp = () =>
        fetch(`http://127.0.0.1:${port}/health`).then(
          ({ ok }) => ok,
          () => false,
        );
      await expect.poll(isUp, { timeout: 120_000 }).toBe(true);
      await page.goto("/settings/models");
      await page.getByRole("button", { name: "Add a connection" }).click();
      await page.getByLabel("Provider").selectOption("llama.cpp");
      await page.getByLabel("Base URL").fill(`http://127.0.0.1:${port}/v1`);
      await page.getByLabel("Model to test").fill(model);
      await page.getByRole("button", { name: "Save and test" }).click();
      await expect(page.getByText(/Connected/)).toBeVisible({ timeout: 120_000 });
      await use({ model });
    } finally {
      server.kill();
    }
  },
});
