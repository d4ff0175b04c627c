import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { makeSignature } from "better-auth/crypto";
import postgres from "postgres";
import type { Defer } from "@/db/connect";
import { sessions } from "@/db/schema/auth";
import { inWorkspace } from "@/lib/server/address";
import { log } from "@/lib/server/log";
import { openRuntime } from "@/lib/server/runtime";
import { createOwner } from "@/lib/server/services/accounts/create-owner";
import { createApiKey } from "@/lib/server/services/api-keys/create";
import type { Context } from "@/lib/server/services/service";
import { parseSettings } from "@/lib/server/settings";
import { Server } from "../tests/e2e/server";
import { newCluster } from "../tests/faults/cluster";

export const FILES = {
  migrations: path.resolve("drizzle"),
  thread: path.resolve("dist/thread.js"),
  database: path.resolve("dist/embedded-thread.js"),
  scoring: path.resolve("dist/scoring-process.js"),
};
export const OWNER = { name: "Bench", email: "bench@example.com", password: randomUUID(), workspace: "Bench" };

// The seeding's jobs would otherwise write between the figures.
log.level = "warn";

/** Closes what `work` defers, in reverse order, however it ends. */
export async function closing<Result>(work: (defer: Defer) => Promise<Result>): Promise<Result> {
  const steps: Parameters<Defer>[0][] = [];
  try {
    return await work((close) => steps.unshift(close));
  } finally {
    for (const close of steps) await close();
  }
}

export async function startCluster(defer: Defer): Promise<string> {
  const cluster = newCluster();
  await cluster.create();
  defer(cluster.remove);
  return cluster.url();
}

export async function newDatabase(serverUrl: string, defer: Defer): Promise<string> {
  const name = `bench_${randomUUID().replaceAll("-", "")}`;
  const admin = postgres(serverUrl, { max: 1 });
  defer(() => admin.end());
  await admin`create database ${admin(name)}`;
  defer(() => admin`drop database ${admin(name)} with (force)`);
  return Object.assign(new URL(serverUrl), { pathname: name }).href;
}

export type Site<Seeded = unknown> = Awaited<ReturnType<typeof openSite<Seeded>>>;

/** Fills a database through the services, then serves it with the built app. Without a URL it is the embedded one. */
export async function openSite<Seeded>(
  { folder, databaseUrl = "", works = true }: { folder: string; databaseUrl?: string; works?: boolean },
  seed: (context: Context) => Promise<Seeded>,
  defer: Defer,
) {
  const dataDir = path.join(folder, randomUUID());
  mkdirSync(dataDir, { recursive: true });
  defer(() => rm(dataDir, { recursive: true }));
  const env = { DATABASE_URL: databaseUrl };
  const filled = await closing(async (deferHere) => {
    const runtime = await openRuntime(parseSettings(env, dataDir), FILES, { works }, deferHere);
    const { userId, workspaceId } = await createOwner(runtime, OWNER);
    const context: Context = { ...runtime, workspaceId, actor: { userId, role: "owner" } };
    const token = randomUUID();
    const expiresAt = new Date(Date.now() + 30 * 86_400_000);
    await runtime.db.insert(sessions).values({ id: randomUUID(), userId, token, expiresAt });
    const signed = encodeURIComponent(`${token}.${await makeSignature(token, runtime.secret)}`);
    const { key } = await createApiKey(context, { name: "Bench" });
    return {
      cookie: { name: "turnweigh.session_token", value: signed },
      key,
      workspaceId,
      seeded: await seed(context),
    };
  });
  const server = new Server(dataDir, env, path.resolve("bin/turnweigh.js"));
  defer(() => server.stop());
  await server.start(...(works ? [] : ["--no-worker"]));
  return { ...filled, url: server.url, pid: server.pid };
}

/** The milliseconds until a page's last byte. It must hold `expected`, since a page that fails midway still says 200. */
export async function timePage({ url, cookie, workspaceId }: Site, address: string, expected: string) {
  const started = performance.now();
  const response = await fetch(url + inWorkspace(workspaceId, address), {
    headers: { cookie: `${cookie.name}=${cookie.value}` },
  });
  const html = await response.text();
  const ms = performance.now() - started;
  if (!response.ok || !html.includes(expected)) throw new Error(`${address} does not show "${expected}".`);
  return { ms, kilobytes: Buffer.byteLength(html) / 1e3 };
}

/** A page's name, its address, and text that shows it to be whole. */
export type Page = readonly [name: string, address: string, expected: string];

const [WARM_UPS, REQUESTS] = [5, 25];

/** Each page's times on each site. The sites answer in turn, so that noise falls on all alike. */
export async function* timeInTurn<Seeded>(sites: readonly Site<Seeded>[], pagesOf: (seeded: Seeded) => Page[]) {
  const runs = sites.map((site) => ({ site, pages: pagesOf(site.seeded) }));
  for (const [index, [name]] of runs[0]?.pages.entries() ?? []) {
    const times = sites.map((): number[] => []);
    let kilobytes = 0;
    for (let round = -WARM_UPS; round < REQUESTS; round++) {
      for (const [turn, { site, pages }] of runs.entries()) {
        const [, address = "", expected = ""] = pages[index] ?? [];
        const answer = await timePage(site, address, expected);
        if (round >= 0) times[turn]?.push(answer.ms);
        kilobytes = answer.kilobytes;
      }
    }
    yield { name, times, kilobytes };
  }
}

export async function callApi<Reply>({ url, key }: Site, address: string, init: RequestInit = {}): Promise<Reply> {
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json", ...init.headers };
  const response = await fetch(`${url}/api/v1${address}`, { ...init, headers });
  if (!response.ok) throw new Error(`${address}: ${await response.text()}`);
  return response.json();
}

export const verdict = (figure: number, target: number) => `(target ${target}: ${figure <= target ? "met" : "MISSED"})`;
