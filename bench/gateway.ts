// Times the next request of a 100k-token conversation, sent straight to a provider and through the built server.
// It prints the figures of docs/gateway.md. With DATABASE_URL, which must be an empty database, the server uses that.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@/db/connect";
import { migrate, readMigrations } from "@/db/migrate";
import { createOwner } from "@/lib/services/accounts/create-owner";
import { createApiKey } from "@/lib/services/api-keys/create";
import { saveConnection } from "@/lib/services/connections/save";
import { createExperiment } from "@/lib/services/experiments/create";
import type { Context } from "@/lib/services/service";
import { parseSettings } from "@/lib/settings";
import { textTokens } from "@/lib/trace/tokens";

const SPECS = ["as-recorded", "mask:keep=10,every=25", "truncate:tokens=500", "window:steps=100"];
const MODEL = "gpt-4o";
const [CONVERSATION_TOKENS, WARM_UP, TIMED] = [100_000, 20, 40];
/** How long the provider takes over a reply, and the agent over a tool. */
const [PROVIDER_MS, TOOL_MS] = [100, 50];

const source = readFileSync("lib/trace/size.ts", "utf8");
const resultAt = (step: number) => `Step ${step}\n${source.slice((step * 37) % 4000).slice(0, 2500)}`;
const call = () => ({ id: randomUUID(), type: "function", function: { name: "read", arguments: "{}" } });
const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN;

async function setUp(env: Record<string, string>, dataDir: string, baseUrl: string) {
  const closers: (() => Promise<unknown>)[] = [];
  const settings = parseSettings({ ...env, TURNWEIGH_DATA_DIR: dataDir }, dataDir);
  const { db } = await connect(settings, (closer) => closers.unshift(closer));
  await migrate(db, readMigrations("drizzle"));
  const account = { name: "Bench", email: "bench@example.com", password: randomUUID(), workspace: "Bench" };
  const { userId, workspaceId } = await createOwner({ db, setupToken: null }, account);
  const context = { db, workspaceId, secret: env.TURNWEIGH_SECRET, actor: { userId, role: "owner" } } as Context;
  const { id: connectionId } = await saveConnection(context, { provider: "vllm", name: "Local", baseUrl, apiKey: "k" });
  const arms = SPECS.map((spec, index) => ({ name: `${index}`, spec }));
  const { id } = await createExperiment(context, { name: "Bench", connectionId, model: MODEL, arms, maxUsd: 1000 });
  const { key } = await createApiKey(context, { name: "Bench" });
  for (const closer of closers) await closer();
  return { id, key };
}

/** The time that the server's main thread has spent on a processor, which other programs do not add to. Linux only. */
function cpuMs({ pid }: ChildProcess): number {
  return Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;
}

async function timeArm(
  server: ChildProcess,
  gatewayUrl: string,
  directUrl: string,
  key: string,
  arrival: () => number,
) {
  const messages: object[] = [{ role: "user", content: `Read the files. ${randomUUID()}` }];
  function addStep(call: { id: string }) {
    const content = resultAt(messages.length);
    messages.push({ role: "assistant", tool_calls: [call] }, { role: "tool", tool_call_id: call.id, content });
    return textTokens(content);
  }
  for (let tokens = 0; tokens < CONVERSATION_TOKENS - WARM_UP * textTokens(resultAt(0)); ) tokens += addStep(call());

  async function send(url: string, body: string) {
    await sleep(TOOL_MS);
    const [start, cpuBefore] = [performance.now(), cpuMs(server)];
    const response = await fetch(`${url}/chat/completions`, { method: "POST", headers: { "x-api-key": key }, body });
    const { choices } = await response.json();
    const [ms, cpu] = [performance.now() - start, cpuMs(server) - cpuBefore];
    return { call: choices[0].message.tool_calls[0], ms, cpu, cpuToSend: arrival() - cpuBefore };
  }
  const rows: Record<"direct" | "ms" | "added" | "cpu" | "cpuToSend", number>[] = [];
  for (let step = -WARM_UP; step < TIMED; step++) {
    const body = JSON.stringify({ model: MODEL, max_tokens: 100, messages });
    const [direct, through] = [await send(directUrl, body), await send(gatewayUrl, body)];
    if (step >= 0) rows.push({ ...through, direct: direct.ms, added: through.ms - direct.ms });
    addStep(through.call);
  }
  const at = (name: keyof (typeof rows)[number], share = 0.5) =>
    quantile(
      rows.map((row) => row[name]),
      share,
    );
  const times = [at("direct"), at("added"), at("added", 0.9), at("cpuToSend"), at("cpu")].map((ms) => ms.toFixed(1));
  return [...times, (at("ms") / at("direct")).toFixed(2)];
}

const dataDir = await mkdtemp(path.join(tmpdir(), "turnweigh-"));
const { DATABASE_URL } = process.env;
const env = { TURNWEIGH_SECRET: randomUUID(), ...(DATABASE_URL && { DATABASE_URL }) };
let [server, cpuAtArrival]: [ChildProcess | null, number] = [null, 0];
const provider = createServer(async (request, response) => {
  await once(request.resume(), "end");
  cpuAtArrival = server ? cpuMs(server) : 0;
  await sleep(PROVIDER_MS);
  const usage = { prompt_tokens: CONVERSATION_TOKENS, completion_tokens: 20 };
  response.end(JSON.stringify({ choices: [{ message: { role: "assistant", tool_calls: [call()] } }], usage }));
});
await once(provider.listen(0, "127.0.0.1"), "listening");
const providerUrl = `http://127.0.0.1:${(provider.address() as AddressInfo).port}/v1`;
try {
  const { id, key } = await setUp(env, dataDir, providerUrl);
  const settings = { ...process.env, ...env, PORT: "0", TURNWEIGH_DATA_DIR: dataDir };
  const child = spawn(process.execPath, ["bin/turnweigh.js", "serve"], { env: settings, stdio: ["ignore", "pipe", 2] });
  server = child;
  let origin: string | undefined;
  while (!origin) origin = /http:\S+/.exec(String(await once(child.stdout ?? child, "data")))?.[0];
  console.log("| Arm | Direct, ms | Added, median | Added, 90th | CPU until sent | CPU in all | Ratio |");
  console.log("| --- | --- | --- | --- | --- | --- | --- |");
  for (const [index, spec] of SPECS.entries()) {
    const url = `${origin}/api/v1/gateway/${id}/arms/${index}/v1`;
    console.log(`| \`${spec}\` | ${(await timeArm(child, url, providerUrl, key, () => cpuAtArrival)).join(" | ")} |`);
  }
} finally {
  if (server?.kill()) await once(server, "close");
  provider.close();
  await rm(dataDir, { recursive: true });
}
