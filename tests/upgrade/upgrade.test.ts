import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { anyModel } from "../e2e/paid-routes";
import { BIN, Server } from "../e2e/server";
import { programOf } from "../faults/cluster";
import { setUpCluster } from "../faults/postgres";
import { chatServer } from "../providers/answers";
import { serve } from "../providers/serve";
import type { Received } from "../providers/server";
import { carefulWriter, taskOf } from "../providers/writer";
import { actionsOf, CHAT, fill, MODEL_KEY } from "./fill";
import { ANSWERS, BACKUP, SECRET } from "./fixture";
import { losses, record } from "./record";
import { builtRelease } from "./release";
import { apiOf, submit, until, whenUpgraded } from "./visitor";

const release = builtRelease();
const releaseBin = path.join(release, "bin/turnweigh.js");
const cluster = setUpCluster();

function newFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "turnweigh-upgrade-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function started(bin: string, dataDir: string, env = {}, ...flags: string[]) {
  const server = new Server(dataDir, { TURNWEIGH_ALLOW_PRIVATE: "127.0.0.1", ...env }, bin);
  onTestFinished(async () => void (await server.stop("SIGKILL")));
  await server.start(...flags);
  return server;
}

function respond(request: Received, index: number) {
  const { body } = request;
  if (!body || body.messages[0].content === "Reply with OK.") return chatServer(["gpt-4o"])(request, index);
  return taskOf(body) === "state" ? carefulWriter(request) : anyModel(request);
}

async function filled(dataDir: string, env = {}) {
  const provider = await serve(respond);
  const server = await started(releaseBin, dataDir, env);
  const site = await fill(release, server.url, provider.baseUrl);
  const said = await record(server.url, site);
  expect(Object.keys(said).filter((address) => said[address].status !== 200)).toEqual([]);
  expect(await server.stop()).toBe(0);
  return { ...site, said, provider };
}

async function expectWhole({ url }: Server, site: Awaited<ReturnType<typeof filled>>) {
  await whenUpgraded(url, site.cookie);
  expect.soft(losses(site.said, await record(url, site))).toEqual([]);
  expect(await submit(url, "/sign-in")).not.toBe(site.cookie);
  const calls = site.provider.requests.length;
  await apiOf(url, site.key)(`gateway/${site.experiment}/v1/chat/completions`, CHAT);
  expect(site.provider.requests.slice(calls)).toMatchObject([{ headers: { authorization: `Bearer ${MODEL_KEY}` } }]);
}

test("a data folder that the release wrote opens whole", async () => {
  const dataDir = newFolder();
  const site = await filled(dataDir);
  await expectWhole(await started(BIN, dataDir), site);
});

test("a dump of the release's Postgres database opens whole", async () => {
  const [from, to] = [await cluster.createDatabase(), await cluster.createDatabase()];
  const env = { DATABASE_URL: from.url, TURNWEIGH_SECRET: SECRET };
  const site = await filled(newFolder(), env);
  if (process.env.WRITE_FIXTURE) {
    rmSync(BACKUP, { force: true });
    execFileSync(process.execPath, [releaseBin, "backup", BACKUP], {
      env: { ...env, TURNWEIGH_DATA_DIR: newFolder() },
    });
    const { key, addresses, comments, said } = site;
    writeFileSync(ANSWERS, gzipSync(JSON.stringify({ key, addresses, comments, said })));
  }
  const dump = path.join(newFolder(), "dump");
  execFileSync(await programOf("pg_dump"), ["--format=custom", `--file=${dump}`, from.url]);
  execFileSync(await programOf("pg_restore"), ["--no-owner", "--exit-on-error", `--dbname=${to.url}`, dump]);
  await expectWhole(await started(BIN, newFolder(), { ...env, DATABASE_URL: to.url }), site);
});

test("the jobs that the release left in its queues are finished", async () => {
  const env = { DATABASE_URL: (await cluster.createDatabase()).url, TURNWEIGH_SECRET: SECRET };
  const { key, cookie, addresses } = await filled(newFolder(), env);
  const idle = await started(releaseBin, newFolder(), env, "--no-worker");
  let api = apiOf(idle.url, key);
  const model = { connectionId: (await api("connections")).data[0].id, model: "gpt-4o" };
  const traceIds = [(await api("traces")).data[0].id];
  const plan = { environment: "warehouse", specs: ["full-history"], steps: [4], seeds: 1 };
  const routes = [];
  for (const [route, input] of Object.entries({
    comparisons: { traceIds, specs: "search" },
    runs: { agents: [{ model: "reference" }], plan },
    "runs/paired": { agents: [model], plan: { source: "short-tasks", histories: 1, pastSteps: 1, maxUsd: 1 } },
    "arm-comparisons": { sets: [{ tags: ["arm=long"] }, { tags: ["arm=short"] }] },
  }))
    routes.push(`${route.split("/")[0]}/${(await api(route, input)).id}`);
  const checks = addresses.find((address) => address.endsWith("/checks")).replace("/api/v1/", "");
  await api(checks, { ...model, strategy: 1, steps: 2, maxUsd: 1 });
  const january = { from: "2026-01-01", to: "2026-01-31" };
  const review = await actionsOf(release, idle.url, cookie)("/reviews/new", "beginReview", january);
  const statuses = async () =>
    [...(await Promise.all(routes.map((route) => api(route)))), (await api(checks)).data[0]].map(
      ({ status }) => status,
    );
  expect(await statuses()).toEqual(Array(5).fill("running"));
  await idle.stop();

  const { url } = await started(BIN, newFolder(), env);
  api = apiOf(url, key);
  await until(async () => !(await statuses()).includes("running"));
  expect(await statuses()).toEqual(Array(5).fill("done"));
  const exported = `${url}/api/exports/review/${review.split("/").at(-1)}?format=json`;
  await until(async () => (await fetch(exported, { headers: { cookie } })).ok);
});
