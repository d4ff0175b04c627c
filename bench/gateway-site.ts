import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Defer } from "@/db/connect";
import { sum } from "@/lib/engine/stats/basics";
import { textTokens } from "@/lib/engine/trace/tokens";
import { createApiKey } from "@/lib/server/services/api-keys/create";
import { saveConnection } from "@/lib/server/services/connections/save";
import { createExperiment } from "@/lib/server/services/experiments/create";
import type { getExperiment } from "@/lib/server/services/experiments/get";
import type { Context } from "@/lib/server/services/service";
import { callApi, newDatabase, openSite, startCluster } from "./pages-site";

export const MODEL = "gpt-4o";
export const DATABASES = ["Postgres", "Embedded"] as const;

export type Database = (typeof DATABASES)[number];
export type Place = { folder: string; postgres?: string };
/** Where agents send their requests, a key for each, and the process that takes them. */
export type Target = { url: string; keys: string[]; pid?: number };

const source = readFileSync("lib/engine/trace/size.ts", "utf8");
const resultAt = (step: number) => `Step ${step}\n${source.slice((step * 37) % 4000).slice(0, 2500)}`;
export const STEP_TOKENS = textTokens(resultAt(0));

const newCall = () => ({ id: randomUUID(), type: "function", function: { name: "read", arguments: "{}" } });

/** The call, and its result. */
export const stepOf = (call: { id: string }, position: number) => [
  { role: "assistant", tool_calls: [call] },
  { role: "tool", tool_call_id: call.id, content: resultAt(position) },
];

/** A conversation of its own that has reached this length. */
export function historyOf(tokens: number): object[] {
  const messages: object[] = [{ role: "user", content: `Read the files. ${randomUUID()}` }];
  for (let left = tokens; left > 0; left -= textTokens(resultAt(messages.length - 2)))
    messages.push(...stepOf(newCall(), messages.length));
  return messages;
}

/** The time that a process's main thread has spent on a processor. Linux only. */
export const cpuMs = (pid = process.pid) => Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;

/** Answers every request with a tool call, this long after its last byte. */
export async function startProvider(replyMs: number, defer: Defer) {
  const server = createServer({ keepAliveTimeout: 75_000 }, async (request, response) => {
    await once(request.resume(), "end");
    server.emit("arrival");
    await sleep(replyMs);
    const usage = { prompt_tokens: Math.round(Number(request.headers["content-length"]) / 4), completion_tokens: 20 };
    response.end(JSON.stringify({ choices: [{ message: { role: "assistant", tool_calls: [newCall()] } }], usage }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  defer(async () => server.close());
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, keys: [] };
}

/** The built server, with a test that has an arm for each strategy and a cap that stops requests. */
export async function openGateway(
  { folder, postgres }: Place,
  { database, specs, agents, baseUrl }: { database: Database; specs: string[]; agents: number; baseUrl: string },
  defer: Defer,
) {
  const databaseUrl = database === "Postgres" ? await newDatabase(postgres ?? (await startCluster(defer)), defer) : "";
  const keys: string[] = [];
  async function seed(context: Context) {
    // Node can abort when a thread is ended while it loads, and this seed is over sooner than that.
    await context.threads.run("maskDrafts", []);
    while (keys.length < agents) keys.push((await createApiKey(context, { name: `Agent ${keys.length}` })).key);
    const connection = await saveConnection(context, { provider: "vllm", name: "Local", baseUrl, apiKey: "k" });
    const arms = specs.map((spec, index) => ({ name: `${index}`, spec }));
    return createExperiment(context, { name: "Bench", connectionId: connection.id, model: MODEL, arms, maxUsd: 1e5 });
  }
  const site = await openSite({ folder, databaseUrl }, seed, defer);
  const { url, pid, seeded } = site;
  return {
    arm: (index: number): Target => ({ url: `${url}/api/v1/gateway/${seeded.id}/arms/${index}/v1`, keys, pid }),
    /** Waits for the traces. Every call must be in them and under the cap, and none may have gone round its strategy. */
    async checkBooks(sent: { conversations: number; calls: number }): Promise<void> {
      const read = () => callApi<Awaited<ReturnType<typeof getExperiment>>>(site, `/experiments/${seeded.id}`);
      while ((await read()).recording > 0) await sleep(500);
      const { traces, arms, spending, unrecordedCalls, flaggedCalls } = await read();
      const found = [traces, sum(arms.map(({ calls }) => calls)), spending.calls, unrecordedCalls + flaggedCalls];
      const due = [sent.conversations, sent.calls, sent.calls, 0];
      if (`${found}` !== `${due}`)
        throw new Error(
          `Traces, their calls, the cap's calls and faults are ${found.join(", ")}, not ${due.join(", ")}.`,
        );
    },
  };
}
