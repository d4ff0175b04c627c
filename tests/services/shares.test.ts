import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { shares } from "@/db/schema/shares";
import { generateLog } from "@/lib/engine/lab/samples";
import { snapshotSchema } from "@/lib/reports/share/snapshot";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { saveConnection } from "@/lib/server/services/connections/save";
import { setDiscount } from "@/lib/server/services/prices/set-discount";
import { setModelPrice } from "@/lib/server/services/prices/set-price";
import { deleteReport } from "@/lib/server/services/reports/delete";
import { getReport } from "@/lib/server/services/reports/get";
import { exportReport, previewShare } from "@/lib/server/services/reports/sections";
import { startReview } from "@/lib/server/services/reviews/start";
import { getRun } from "@/lib/server/services/runs/get";
import { startRun } from "@/lib/server/services/runs/start";
import { createShare } from "@/lib/server/services/shares/create";
import { listShares } from "@/lib/server/services/shares/list";
import { openShare } from "@/lib/server/services/shares/open";
import { revokeShare } from "@/lib/server/services/shares/revoke";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { claudeLog } from "../logs";
import { chatAnswer } from "../providers/answers";
import { serve } from "../providers/serve";
import { uploadLogs, whenEnded } from "./comparing";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();

const DISK_MODEL = "/home/zelda/weights (v2)/q4.gguf";

async function compared(logs = [claudeLog({ calls: 8 })], scenario = {}) {
  const context = await newWorkspace();
  const traceIds = await uploadLogs(context, ...logs);
  const { id } = await whenEnded(
    context,
    await startComparison(context, { traceIds, specs: ["window:steps=2"], scenario }),
  );
  return { context, traceIds, source: { kind: "comparison", id } };
}

async function share(context, source, options = {}) {
  const { digest } = await previewShare(context, source);
  return createShare(context, { ...source, digest, title: "For finance", days: null, ...options });
}

const textOf = async (context, source, ...extras) =>
  JSON.stringify((await previewShare(context, { ...source, extras })).snapshot);

test("a comparison's snapshot holds no title, model path or id, until each is ticked", async () => {
  const { context, source, traceIds } = await compared([
    claudeLog({ title: "Merger with Initech", calls: 8, model: "zelda-corp/claude-sonnet-4-5" }),
    claudeLog({ title: "Layoff list", calls: 8, model: DISK_MODEL }),
  ]);
  const plain = await textOf(context, source);
  expect(plain).not.toMatch(/zelda|gguf|Initech|Layoff|log\.jsonl|parser|module_|Tester/);
  for (const id of [...traceIds, source.id, context.workspaceId]) expect(plain).not.toContain(id);
  expect(JSON.parse(plain).report.models.map(({ model }) => model)).toEqual(["claude-sonnet-4-5", "Model 1"]);

  expect(await textOf(context, source, "titles")).toContain("Merger with Initech");
  expect(await textOf(context, source, "titles")).not.toContain("zelda");
  expect(await textOf(context, source, "models")).toContain(DISK_MODEL);
  expect(await textOf(context, source, "models")).not.toContain("Initech");
});

test("a what-if's model is not named either", async () => {
  const { context, source } = await compared(undefined, { model: DISK_MODEL, cache: "1h" });
  const text = await textOf(context, source);
  expect(text).toContain("cache rules of Model 1 and");
  expect(text).not.toContain("zelda");
});

test("lost facts are quoted only when they are ticked", async () => {
  const { bytes } = generateLog({ seed: 1, steps: 40 });
  const { context, source } = await compared([bytes]);
  const facts = JSON.parse(await textOf(context, source, "facts")).worst.worstSteps.flatMap(
    ({ lostFacts }) => lostFacts ?? [],
  );
  expect(facts.length).toBeGreaterThan(0);
  const plain = await textOf(context, source, "titles", "models");
  for (const fact of facts) expect(plain).not.toContain(JSON.stringify(fact));
});

test("a run's snapshot never names its connection or host", async () => {
  const context = await newWorkspace();
  const content = JSON.stringify({ action: { tool: "wait", input: {} } });
  const { baseUrl } = await serve(() => chatAnswer({ content }, { prompt_tokens: 1000, completion_tokens: 100 }));
  const connection = await saveConnection(context, { provider: "openai-compatible", name: "Ganon's GPU", baseUrl });
  const { id } = await startRun(context, {
    agents: [{ connectionId: connection.id, model: DISK_MODEL }],
    plan: { environment: "warehouse", specs: ["full-history", "state"], steps: [2], seeds: 1, maxTokens: 1e6 },
  });
  await expect.poll(async () => (await getRun(context, { id })).report, { timeout: 50_000 }).not.toBeNull();

  expect(await textOf(context, { kind: "run", id })).not.toContain("zelda");
  const fullest = await textOf(context, { kind: "run", id }, "models", "titles");
  expect(fullest).toContain(DISK_MODEL);
  for (const secret of ["Ganon", new URL(baseUrl).host, connection.id]) expect(fullest).not.toContain(secret);
});

test("no link or export states a rate or the discount until that is ticked, even a link that stored them", async () => {
  const context = await newWorkspace();
  await setDiscount(context, { percent: 12.5 });
  await setModelPrice(context, { model: "house", input: 7.777, output: 8.888 });
  const traceIds = await uploadLogs(context, claudeLog(), claudeLog({ title: "Other", model: "house" }));
  const plan = { environment: "warehouse", specs: ["full-history", "state"], steps: [2], seeds: 1, priceAs: "house" };
  const reports = [
    await startComparison(context, { traceIds, specs: ["window:steps=2"] }),
    await startReview(context, { from: "2026-01-01", to: "2026-01-31" }),
    await startRun(context, { agents: [{ model: "reference" }], plan }),
  ];
  // Sonnet 4.5's $3 less an eighth is $2.625.
  const RATES = /"input":(2\.625|7\.777)|12\.5%|"discount":0\.125/;
  for (const { id } of reports) {
    await expect.poll(async () => (await getReport(context, { id })).status, { timeout: 50_000 }).toBe("done");
    const exported = async (...extras) => {
      const { json, summary, markdown } = await exportReport(context, { id, extras });
      return JSON.stringify([json, summary, markdown()]);
    };
    expect(await exported()).not.toMatch(RATES);
    expect(await exported("rates")).toMatch(RATES);
    expect(await textOf(context, { id })).not.toMatch(RATES);

    const link = await share(context, { id, extras: ["rates"] });
    const opened = async () => JSON.stringify(await openShare(context.db, link.token));
    expect(await opened()).toMatch(RATES);
    await context.db.update(shares).set({ extras: [] }).where(eq(shares.id, link.id));
    expect(await opened()).not.toMatch(RATES);
  }
});

test("a link shows what was previewed, at the sharer's floor, after its source is deleted", async () => {
  const { context, source, traceIds } = await compared();
  const { snapshot } = await previewShare(context, { ...source, floorPercent: 80 });
  const { token } = await share(context, { ...source, floorPercent: 80 });
  await deleteReport(context, source);
  await deleteTraces(context, { ids: traceIds });

  const opened = await openShare(context.db, token);
  expect(opened).toMatchObject({ title: "For finance", snapshot: { verdict: { floor: 0.8 } } });
  expect(opened.snapshot).toEqual(snapshot);
  // 8 × $0.00525 + (0 + … + 7) × $0.0003
  expect(opened.snapshot.report.strategies[0].costUsd).toBeCloseTo(0.0504, 9);
});

test("a link is refused if it would hold something that was not previewed", async () => {
  const { context, source } = await compared();
  await expect(share(context, source, { extras: ["titles"] })).rejects.toThrow("changed since this preview");
  expect(await listShares(context, {})).toEqual([]);
});

test("only a token's hash is stored, and a wrong, an expired and a revoked token open nothing", async () => {
  const { context, source } = await compared();
  const { db } = context;
  const [expiring, revoked] = [await share(context, source, { days: 7 }), await share(context, source)];
  const [row] = await db.select().from(shares).where(eq(shares.id, expiring.id));
  expect(Buffer.from(expiring.token, "base64url")).toHaveLength(32);
  expect(JSON.stringify(row)).not.toContain(expiring.token);
  expect(row.tokenSha256).toBe(createHash("sha256").update(expiring.token).digest("hex"));
  expect((row.expiresAt - row.createdAt) / 86_400_000).toBeCloseTo(7, 2);
  for (const { token } of [expiring, revoked]) expect(await openShare(db, token)).not.toBeNull();

  await db
    .update(shares)
    .set({ expiresAt: new Date(Date.now() - 1) })
    .where(eq(shares.id, expiring.id));
  await revokeShare(context, revoked);
  for (const token of [expiring.token, revoked.token, row.tokenSha256, "\0"])
    expect(await openShare(db, token)).toBeNull();
  expect(await listShares(context, {})).toMatchObject([{ id: expiring.id, kind: "comparison", author: "Tester" }]);
});

// The pages are typed against this schema. Never regenerate the file: it stands for links that people already hold.
test("snapshots of version 1 still fit the schema, with nothing lost", () => {
  const stored = JSON.parse(readFileSync(new URL("snapshots-v1.json", import.meta.url), "utf8"));
  expect(stored.map(({ kind }) => kind)).toEqual(["comparison", "run", "review"]);
  for (const snapshot of stored) expect(snapshotSchema.parse(snapshot)).toEqual(snapshot);
});

test("two links to one report are told apart, by nothing that their readers see", async () => {
  const { context, source } = await compared();
  const [first, second] = [await share(context, source, { recipient: " Zelda " }), await share(context, source)];
  const opened = await openShare(context.db, first.token);
  expect(await listShares(context, {})).toMatchObject([
    { recipient: null, lastCharacters: second.token.slice(-4) },
    { recipient: "Zelda", lastCharacters: first.token.slice(-4), headline: opened.snapshot.headline },
  ]);
  expect(JSON.stringify(opened)).not.toContain("Zelda");
});
