import { gunzipSync, gzipSync } from "node:zlib";
import { eq } from "drizzle-orm";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { sourceFiles, traces, traceVersions } from "@/db/schema/traces";
import { unpackTrace } from "@/lib/engine/trace/pack";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { getTrace } from "@/lib/server/services/traces/get";
import { listTraces } from "@/lib/server/services/traces/list";
import { loadTraceVersion } from "@/lib/server/services/traces/load-version";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { chatLog, claudeLog } from "../logs";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();

async function upload(context, bytes, options = {}) {
  const [result] = await uploadFile(context, { name: "log.jsonl", bytes, ...options });
  return { status: result.status, ...result.traces[0] };
}

const rowsOf = ({ db, workspaceId }, table) => db.select().from(table).where(eq(table.workspaceId, workspaceId));
const titles = async (context, query) => (await listTraces(context, query)).rows.map((row) => row.title);

describe("uploading", () => {
  test("stores the recorded figures and a version that unpacks to the trace", async () => {
    const context = await newWorkspace();
    const { id, versionId } = await upload(context, claudeLog({ calls: 4 }));
    expect(await getTrace(context, { id })).toMatchObject({
      title: "Fix the parser",
      format: "claude-code",
      models: ["claude-sonnet-4-5"],
      calls: 4,
      inputTokens: 10_000,
      cacheReadTokens: 6_000,
      cacheWriteTokens: 4_000,
      outputTokens: 400,
      peakPromptTokens: 4_000,
      costUsd: expect.closeTo(4 * 0.00525 + 6 * 0.0003, 10),
      uploadedBy: context.actor.userId,
      versionId,
    });
    expect(unpackTrace(await loadTraceVersion(context, { versionId })).threads[0].calls).toHaveLength(4);
  });

  test("keeps what a log does not say unknown", async () => {
    const context = await newWorkspace();
    const { id } = await upload(context, chatLog("Hello"));
    expect(await getTrace(context, { id })).toMatchObject({ inputTokens: null, costUsd: null, startedAt: null });
  });

  test("makes one trace of one file, sent at once, renamed or gzipped", async () => {
    const context = await newWorkspace();
    const results = await Promise.all([
      upload(context, claudeLog()),
      upload(context, claudeLog(), { name: "copy.txt" }),
      upload(context, gzipSync(claudeLog())),
    ]);
    expect(results.map(({ status }) => status).sort()).toEqual(["duplicate", "duplicate", "imported"]);
    expect(new Set(results.map(({ id }) => id)).size).toBe(1);
    expect(await rowsOf(context, traces)).toHaveLength(1);
    expect((await upload(await newWorkspace(), claudeLog())).status).toBe("imported");
  });

  test("names the cause for a bad file in an archive, and imports the others", async () => {
    const context = await newWorkspace();
    const bytes = zipSync({ "a.txt": Buffer.from("Dear diary"), "b.jsonl": claudeLog() });
    expect(await uploadFile(context, { name: "logs.zip", bytes })).toMatchObject([
      { name: "logs.zip/a.txt", status: "skipped", error: expect.stringContaining("supported formats") },
      { name: "logs.zip/b.jsonl", status: "imported" },
    ]);
    expect(await rowsOf(context, sourceFiles)).toHaveLength(1);
  });

  test("takes bytes that are handed over, even none, and leaves others to their owner", async () => {
    const context = await newWorkspace();
    const [kept, given] = [new Uint8Array(claudeLog()), new Uint8Array(chatLog("Hello"))];
    const statusOf = async (bytes, isHandedOver) =>
      (await uploadFile(context, { name: "a", bytes, isHandedOver }))[0].status;
    expect([await statusOf(kept, false), await statusOf(given, true)]).toEqual(["imported", "imported"]);
    expect([kept.length > 0, given.length]).toEqual([true, 0]);
    expect(await statusOf(Buffer.allocUnsafeSlow(0), true)).toMatch(/skipped|failed/);
  });

  test("stores a secret nowhere", async () => {
    const context = await newWorkspace();
    const secret = `sk-ant-api03-${"aB3x".repeat(12)}`;
    await upload(context, claudeLog({ title: `Use ${secret}` }));
    const [[row], [file], [version]] = await Promise.all(
      [traces, sourceFiles, traceVersions].map((table) => rowsOf(context, table)),
    );
    expect(row.secretsMasked).toBeGreaterThan(0);
    for (const text of [JSON.stringify(row), String(gunzipSync(file.content)), String(gunzipSync(version.content))]) {
      expect(text).toContain("Use ");
      expect(text).not.toContain(secret);
    }
  });

  test("survives NUL and lone surrogates in text, JSON and a search", async () => {
    const context = await newWorkspace();
    const { id } = await upload(context, claudeLog({ title: "\0\ud800" }), { name: "a\0b\ud800c" });
    const tags = { "k\0": "\0\udc00 \\u0000 🙂" };
    await context.db.update(traces).set({ tags }).where(eq(traces.id, id));
    expect(await getTrace(context, { id })).toMatchObject({
      name: "a\uFFFDb\uFFFDc",
      tags: { "k\uFFFD": "\uFFFD\uFFFD \\u0000 🙂" },
    });
    expect(await titles(context, { q: "a\0b" })).toHaveLength(1);
  });
});

describe("listing", () => {
  test("leaves generated traces out of the totals and counts unpriced ones apart", async () => {
    const context = await newWorkspace();
    await upload(context, claudeLog({ title: "real", calls: 2 }));
    await upload(context, claudeLog({ title: "unpriced", calls: 1, model: "home-made" }));
    await upload(context, claudeLog({ title: "sample", calls: 9 }), { generated: true });
    expect((await listTraces(context, {})).totals).toMatchObject({
      matching: 3,
      generated: 1,
      unpriced: 1,
      calls: 3,
      inputTokens: 4_000,
      costUsd: expect.closeTo(0.0108, 10),
    });
    expect((await listTraces(context, { q: "unpriced" })).totals.costUsd).toBeNull();
  });

  test("sorts unknown figures last, and filters by words, format and tag", async () => {
    const context = await newWorkspace();
    const { id } = await upload(context, claudeLog({ title: "Cheap fix", calls: 1 }));
    await upload(context, chatLog("100% unknown"));
    await upload(context, claudeLog({ title: "Dear fix", calls: 5 }));
    await context.db
      .update(traces)
      .set({ tags: { team: "a=b" } })
      .where(eq(traces.id, id));

    expect(await titles(context, { sort: "cost" })).toEqual(["Dear fix", "Cheap fix", "100% unknown"]);
    expect(await titles(context, { sort: "cost", order: "asc" })).toEqual(["Cheap fix", "Dear fix", "100% unknown"]);
    expect(await titles(context, { q: "SONNET dear" })).toEqual(["Dear fix"]);
    expect(await titles(context, { q: "%" })).toEqual(["100% unknown"]);
    expect(await titles(context, { format: "openai-chat" })).toEqual(["100% unknown"]);
    expect(await titles(context, { tag: "team=a=b" })).toEqual(["Cheap fix"]);
    expect(await titles(context, { sort: "nonsense", page: "-1", q: ["a", "b"] })).toHaveLength(3);
  });

  test("shows every trace on exactly one page, and the last page for one past the end", async () => {
    const context = await newWorkspace();
    await upload(context, Buffer.concat(Array.from({ length: 60 }, (_, n) => chatLog(`Task ${n}`))));
    const [first, last] = [await titles(context, {}), await titles(context, { page: 9 })];
    expect([first.length, last.length, new Set([...first, ...last]).size]).toEqual([50, 10, 60]);
  });
});

describe("deleting", () => {
  test("removes the text and the file, and leaves other traces alone", async () => {
    const context = await newWorkspace();
    const { id } = await upload(context, claudeLog({ title: "gone" }));
    await upload(context, claudeLog({ title: "kept" }), { name: "kept.jsonl" });
    await deleteTraces(context, { ids: [id] });
    expect(await titles(context, {})).toEqual(["kept"]);
    expect(await rowsOf(context, traceVersions)).toHaveLength(1);
    expect(await rowsOf(context, sourceFiles)).toMatchObject([{ name: "kept.jsonl" }]);
  });

  test("removes a file that holds several traces, and a second upload restores only the missing one", async () => {
    const context = await newWorkspace();
    const file = Buffer.concat([chatLog("first"), chatLog("second")]);
    await deleteTraces(context, { ids: [(await upload(context, file)).id] });
    expect(await titles(context, {})).toEqual(["second"]);
    expect(await rowsOf(context, sourceFiles)).toEqual([]);
    await upload(context, file);
    expect(await titles(context, {})).toEqual(["first", "second"]);
  });
});

describe("access", () => {
  test("another workspace's trace is not found", async () => {
    const [mine, theirs] = [await newWorkspace(), await newWorkspace()];
    const { id, versionId } = await upload(mine, claudeLog());
    await expect(getTrace(theirs, { id })).rejects.toMatchObject({ code: "not-found" });
    await expect(loadTraceVersion(theirs, { versionId })).rejects.toMatchObject({ code: "not-found" });
    await expect(deleteTraces(theirs, { ids: [id] })).rejects.toMatchObject({ code: "not-found" });
    expect(await titles(theirs, {})).toEqual([]);
    expect(await rowsOf(mine, sourceFiles)).toHaveLength(1);
  });

  test("a viewer reads, and neither uploads nor deletes", async () => {
    const member = await newWorkspace("member");
    const viewer = { ...member, actor: { ...member.actor, role: "viewer" } };
    const { id } = await upload(member, claudeLog());
    await expect(upload(viewer, chatLog("Hello"))).rejects.toMatchObject({ code: "forbidden" });
    await expect(deleteTraces(viewer, { ids: [id] })).rejects.toMatchObject({ code: "forbidden" });
    expect(await titles(viewer, {})).toEqual(["Fix the parser"]);
  });

  test("a malformed id is invalid", async () => {
    await expect(getTrace(await newWorkspace(), { id: "7" })).rejects.toMatchObject({ code: "invalid" });
  });
});
