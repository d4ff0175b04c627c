// Times requests that are sent straight to a provider, and the same ones through the built server.
import type { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "undici";
import {
  cpuMs,
  DATABASES,
  type Database,
  historyOf,
  MODEL,
  openGateway,
  type Place,
  STEP_TOKENS,
  startProvider,
  stepOf,
  type Target,
} from "./gateway-site";
import { closing } from "./pages-site";

/** How long an agent takes over a tool. */
const TOOL_MS = 50;

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN;
const printRow = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);

function printHead(...names: string[]): void {
  printRow(...names);
  printRow(...names.map(() => "---"));
}

const ALONE = {
  specs: ["as-recorded", "mask:keep=10,every=25", "truncate:tokens=500", "window:steps=100"],
  ...{ tokens: 100_000, warmUp: 20, timed: 40, providerMs: 100, targetMs: 8 },
};

/** Plays one conversation, which reaches its full length as the warm-up ends. */
async function converse(provider: EventEmitter, { url, keys: [key = ""], pid }: Target) {
  const messages = historyOf(ALONE.tokens - ALONE.warmUp * STEP_TOKENS);
  const timed = { ms: [] as number[], cpuToSend: [] as number[], cpu: [] as number[] };
  for (let step = -ALONE.warmUp; step < ALONE.timed; step++) {
    const body = JSON.stringify({ model: MODEL, max_tokens: 100, messages });
    await sleep(TOOL_MS);
    const [cpuBefore, start] = [cpuMs(pid), performance.now()];
    if (step >= 0) provider.once("arrival", () => timed.cpuToSend.push(cpuMs(pid) - cpuBefore));
    const response = await fetch(`${url}/chat/completions`, { method: "POST", headers: { "x-api-key": key }, body });
    if (!response.ok) throw new Error(await response.text());
    const { choices } = await response.json();
    if (step >= 0) {
      timed.ms.push(performance.now() - start);
      timed.cpu.push(cpuMs(pid) - cpuBefore);
    }
    messages.push(...stepOf(choices[0].message.tool_calls[0], messages.length));
  }
  return timed;
}

/** The time that the gateway adds to the next request of a long conversation. */
export function gatewayAlone(place: Place, databases: readonly Database[] = DATABASES) {
  const { specs, targetMs } = ALONE;
  return closing(async (defer) => {
    const provider = await startProvider(ALONE.providerMs, defer);
    const direct = quantile((await converse(provider.server, provider)).ms, 0.5);
    console.log(`gateway: a direct call takes ${direct.toFixed(1)} ms. The target is to add under ${targetMs}.`);
    printHead("Database", "Arm", "Added", "Added, 90th", "CPU until sent", "CPU in all", "× direct", "Target");
    for (const database of databases) {
      await closing(async (defer) => {
        const gateway = await openGateway(place, { database, specs, agents: 1, baseUrl: provider.url }, defer);
        for (const [index, spec] of specs.entries()) {
          const { ms, cpuToSend, cpu } = await converse(provider.server, gateway.arm(index));
          const added = quantile(ms, 0.5) - direct;
          const times = [added, quantile(ms, 0.9) - direct, quantile(cpuToSend, 0.5), quantile(cpu, 0.5)];
          const cells = [...times.map((ms) => ms.toFixed(1)), (1 + added / direct).toFixed(2)];
          printRow(database, `\`${spec}\``, ...cells, added < targetMs ? "met" : "MISSED");
        }
        await gateway.checkBooks({ conversations: specs.length, calls: specs.length * (ALONE.warmUp + ALONE.timed) });
      });
    }
  });
}

const CROWD = {
  specs: ["as-recorded", "mask:keep=10,every=25"],
  ...{ agents: 50, mostTokens: 100_000, warmUp: 10, timed: 40, providerMs: 200, target: 1.5 },
};
const TOOLS = [{ type: "function", function: { name: "read", parameters: { type: "object" } } }];

/** An agent that adds to the bytes of its last request, since it shares the processors with the server. */
function agentOn(url: string, key: string, messages: object[]) {
  const open = JSON.stringify({ model: MODEL, max_tokens: 100, tools: TOOLS, messages }).slice(0, -2);
  const bytes = Buffer.alloc(8 * CROWD.mostTokens);
  let [length, position] = [bytes.write(open), messages.length];
  return async () => {
    const body = bytes.subarray(0, length + bytes.write("]}", length));
    const start = performance.now();
    const response = await request(`${url}/chat/completions`, { method: "POST", headers: { "x-api-key": key }, body });
    const text = await response.body.text();
    const ms = performance.now() - start;
    if (response.statusCode !== 200) throw new Error(text);
    const step = stepOf(JSON.parse(text).choices[0].message.tool_calls[0], position);
    length += bytes.write(`,${JSON.stringify(step).slice(1, -1)}`, length);
    position += step.length;
    return { ms, bytes: body.length };
  };
}

/** Conversations of every age work side by side. The oldest ends at the greatest length. */
async function crowd(target: Target) {
  const { agents, mostTokens, warmUp, timed, providerMs } = CROWD;
  const oldest = mostTokens - (warmUp + timed) * STEP_TOKENS;
  const steps = Array.from({ length: agents }, (_, index) =>
    agentOn(target.url, target.keys[index] ?? "", historyOf((oldest * index) / (agents - 1))),
  );
  async function work(times: number) {
    const calls: { ms: number; bytes: number }[] = [];
    const working = steps.map(async (step, index) => {
      await sleep(((providerMs + TOOL_MS) * index) / agents);
      for (let done = 0; done < times; done++) {
        calls.push(await step());
        await sleep(TOOL_MS);
      }
    });
    await Promise.all(working);
    return calls;
  }
  await work(warmUp);
  const [cpuBefore, start] = [cpuMs(target.pid), performance.now()];
  const calls = await work(timed);
  const times = calls.map(({ ms }) => ms);
  return {
    ...{ median: quantile(times, 0.5), p95: quantile(times, 0.95), sizes: calls.map(({ bytes }) => bytes) },
    perSecond: (1000 * calls.length) / (performance.now() - start),
    cpu: (cpuMs(target.pid) - cpuBefore) / calls.length,
  };
}

/** How long requests take while many conversations go through one server. */
export function gatewayCrowded(place: Place, databases: readonly Database[] = DATABASES) {
  const { specs, agents, warmUp, timed, target } = CROWD;
  return closing(async (defer) => {
    const provider = await startProvider(CROWD.providerMs, defer);
    const direct = await crowd(provider);
    const [least, median, most] = [0, 0.5, 0.999].map((share) => Math.round(quantile(direct.sizes, share) / 1e3));
    console.log(`gateway-load: ${agents} conversations, with requests of ${least} to ${most} kB (median ${median}).`);
    console.log(`A direct call's p95 is ${direct.p95.toFixed(0)} ms. The target is ${target} times that.`);
    printHead("Database", "Arm", "Median", "p95", "Calls a second", "CPU a call", "p95 × direct", "Target");
    for (const database of databases) {
      await closing(async (defer) => {
        const gateway = await openGateway(place, { database, specs, agents, baseUrl: provider.url }, defer);
        for (const [index, spec] of specs.entries()) {
          const { median, p95, perSecond, cpu } = await crowd(gateway.arm(index));
          const cells = [...[median, p95, perSecond].map((figure) => figure.toFixed(0)), cpu.toFixed(1)];
          const ratio = p95 / direct.p95;
          printRow(database, `\`${spec}\``, ...cells, ratio.toFixed(2), ratio <= target ? "met" : "MISSED");
          const conversations = agents * (index + 1);
          await gateway.checkBooks({ conversations, calls: conversations * (warmUp + timed) });
        }
      });
    }
  });
}
