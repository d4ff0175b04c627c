import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { zipSync } from "fflate";
import { quantile } from "@/lib/engine/stats/basics";
import type { Context } from "@/lib/server/services/service";
import { logsOfSize, writeSession } from "./logs";
import type { PageOptions } from "./pages";
import { filesIn, uploadAndCompare, uploadFolder } from "./pages-seed";
import { callApi, closing, newDatabase, openSite, type Site, startCluster, timePage, verdict } from "./pages-site";

const UPLOAD_MB = 200;
const IDLE_ROUNDS = 80;
const WARM_UPS = 20;
/** Between requests. Without it, the bench itself would take a core from the import. */
const PAUSE_MS = 50;

type Seeded = Awaited<ReturnType<typeof uploadAndCompare>>;

async function sample(site: Site<Seeded>, goesOn: (round: number) => boolean): Promise<Map<string, number[]>> {
  const { traceIds, comparisonId } = site.seeded;
  const pages = [
    ["trace list", "/traces", "claude-"],
    ["trace", `/traces/${traceIds[0]}`, "Prompt size per call"],
    ["comparison", `/comparisons/${comparisonId}`, "What got worse"],
  ] as const;
  const times = new Map<string, number[]>(pages.map(([name]) => [name, []]));
  for (let round = 0; goesOn(round); round++) {
    for (const [name, address, expected] of pages) {
      times.get(name)?.push((await timePage(site, address, expected)).ms);
      await sleep(PAUSE_MS);
    }
  }
  return times;
}

/** Starts a search whenever the last has ended. */
async function keepSearching(site: Site<Seeded>, goesOn: () => boolean): Promise<void> {
  const body = JSON.stringify({ traceIds: site.seeded.traceIds, specs: "search" });
  while (goesOn()) {
    let search = await callApi<{ id: string; status: string }>(site, "/comparisons", { method: "POST", body });
    for (; search.status === "running" && goesOn(); await sleep(500))
      search = await callApi(site, `/comparisons/${search.id}`);
    if (search.status === "failed") throw new Error("The search failed.");
  }
}

async function measure(database: string, site: Site<Seeded>, archive: string): Promise<void> {
  // Sending it as a Blob would keep this process, which times the pages, busy for seconds.
  const body = readFileSync(archive);
  await sample(site, (round) => round < WARM_UPS);
  const idle = await sample(site, (round) => round < IDLE_ROUNDS);
  const started = performance.now();
  let seconds = 0;
  const upload = callApi<{ files: { error?: string }[] }>(site, "/traces?name=logs.zip", { method: "POST", body });
  const [{ files }, busy] = await Promise.all([
    upload.finally(() => {
      seconds = (performance.now() - started) / 1e3;
    }),
    sample(site, () => seconds === 0),
    keepSearching(site, () => seconds === 0),
  ]);
  const refused = files.find(({ error }) => error);
  if (refused) throw new Error(refused.error);

  const peakMb = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${site.pid}/status`, "utf8"))?.[1]) / 1024;
  console.log(
    `${database}: beside a search, importing ${UPLOAD_MB} MB in ${files.length} files took ${seconds.toFixed(1)} s, ` +
      `and the server at most ${peakMb.toFixed(0)} MB`,
  );
  for (const [name, times] of busy) {
    const at = (share: number) => [idle.get(name) ?? [], times].map((some) => quantile(some, share) ?? NaN);
    const change = (share: number) => `${at(share).map(Math.round).join(" → ")} ms`;
    const [idleP95 = NaN, p95 = NaN] = at(0.95);
    console.log(
      `  ${name.padEnd(12)}p95 ${change(0.95)}`.padEnd(36) +
        `${(p95 / idleP95).toFixed(2)} × idle ${verdict(p95 / idleP95, 2)}, ` +
        `median ${change(0.5)}, worst ${change(1)}, of ${IDLE_ROUNDS} → ${times.length}`,
    );
  }
}

/** A list that is not yet full would get slower with each trace, however idle the server. */
async function fill(context: Context, searched: string, listed: string): Promise<Seeded> {
  await uploadFolder(context, listed);
  return uploadAndCompare(context, searched);
}

/** Pages while one server imports an archive and runs searches, on each database. */
export async function pagesWhileBusy({ folder, logs, postgres }: PageOptions): Promise<void> {
  const searched = path.join(folder, "searched");
  const listed = path.join(folder, "listed");
  const uploaded = logsOfSize({ folder, logs }, UPLOAD_MB);
  const archive = `${uploaded}.zip`;
  for (let seed = 1_001; seed <= 1_012; seed++) writeSession(searched, seed, () => 100);
  for (let seed = 2_001; seed <= 2_040; seed++) writeSession(listed, seed, () => 3);
  if (!existsSync(archive)) {
    const members = Object.fromEntries(filesIn(uploaded).map(({ name, bytes }) => [name, bytes]));
    writeFileSync(archive, zipSync(members, { level: 0 }));
  }

  for (const database of ["Postgres server", "embedded"]) {
    await closing(async (defer) => {
      const databaseUrl =
        database === "embedded" ? undefined : await newDatabase(postgres ?? (await startCluster(defer)), defer);
      const site = await openSite({ folder, databaseUrl }, (context) => fill(context, searched, listed), defer);
      await measure(database, site, archive);
    });
  }
}
