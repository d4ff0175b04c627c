import { eq, sql } from "drizzle-orm";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { sourceFiles, traces, traceVersions } from "@/db/schema/traces";
import { unpackTrace } from "@/lib/engine/trace/pack";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { exportStoredTrace } from "@/lib/server/services/traces/export";
import { getTrace } from "@/lib/server/services/traces/get";
import { listTraces } from "@/lib/server/services/traces/list";
import { loadTraceVersion } from "@/lib/server/services/traces/load-version";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { chatLog, claudeLog } from "../logs";
import { FAMILY, orders, SESSION, sessionLog, trialFiles } from "../session-logs";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();

async function upload(context, bytes, name = "log.jsonl", options = {}) {
  const [result] = await uploadFile(context, { name, bytes, ...options });
  return { status: result.status, ...result.traces?.[0] };
}

async function workspaceWith(files) {
  const context = await newWorkspace();
  for (const [name, bytes] of files) expect((await upload(context, bytes, name)).status).toMatch(/imported|updated/);
  return context;
}

const rowsOf = async (context) => (await listTraces(context, {})).rows;
const inputs = async (context) =>
  Object.fromEntries((await rowsOf(context)).map((row) => [row.sessionId, row.inputTokens]));
const resaved = (log) => Buffer.from(`\uFEFF${String(log).replaceAll("\n", "\r\n")}`);

describe("a log that has grown", () => {
  test("updates its trace, and keeps its tags, its owner and one file", async () => {
    const [context, colleague] = [await newWorkspace(), await newWorkspace()];
    const { id } = await upload(context, claudeLog({ calls: 2 }));
    await context.db
      .update(traces)
      .set({ tags: { team: "till" } })
      .where(eq(traces.id, id));
    const grown = await upload({ ...context, actor: colleague.actor }, claudeLog({ calls: 4 }));
    expect(grown).toMatchObject({ status: "updated", id, calls: 4 });
    expect(await rowsOf(context)).toMatchObject([
      { inputTokens: 10_000, tags: { team: "till" }, uploadedBy: context.actor.userId },
    ]);
    expect(await context.db.$count(sourceFiles, eq(sourceFiles.workspaceId, context.workspaceId))).toBe(1);
  });

  test("leaves a compared version as it was, and in time drops those that nothing uses", async () => {
    const context = await newWorkspace();
    const compared = await upload(context, claudeLog({ calls: 2 }));
    await startComparison(context, { traceIds: [compared.id], specs: ["window"] });
    const unused = await upload(context, claudeLog({ calls: 3 }));
    await upload(context, claudeLog({ calls: 4 }));
    await loadTraceVersion(context, unused);
    await context.db.update(traceVersions).set({ replacedAt: sql`${traceVersions.replacedAt} - interval '1 day'` });
    await upload(context, claudeLog({ calls: 5 }));
    expect(unpackTrace(await loadTraceVersion(context, compared)).threads[0].calls).toHaveLength(2);
    await expect(loadTraceVersion(context, unused)).rejects.toMatchObject({ code: "not-found" });
  });

  test("makes a duplicate of an older copy, and of one saved with CRLF and a byte-order mark", async () => {
    const context = await workspaceWith([
      ["a", claudeLog({ calls: 4 })],
      ["b", chatLog("Hello")],
    ]);
    for (const copy of [claudeLog({ calls: 2 }), resaved(claudeLog({ calls: 4 })), resaved(chatLog("Hello"))]) {
      expect((await upload(context, copy)).status).toBe("duplicate");
    }
    expect((await listTraces(context, {})).totals).toMatchObject({ matching: 2, calls: 5 });
  });

  test("never replaces another conversation with the same session id", async () => {
    const context = await workspaceWith([["a", sessionLog([["a", 100]])]]);
    expect(
      (
        await upload(
          context,
          sessionLog([
            ["b", 100],
            ["c", 200],
          ]),
        )
      ).status,
    ).toBe("imported");
    expect((await listTraces(context, {})).totals).toMatchObject({ matching: 2, inputTokens: 400 });
  });
});

test("a session's files make one trace in every order, each thread at its own model's price", async () => {
  for (const files of orders(Object.entries(SESSION))) {
    const context = await workspaceWith(files);
    const rows = await rowsOf(context);
    expect(rows).toMatchObject([{ name: "s1.jsonl", sessionId: "s1", calls: 3, costUsd: expect.closeTo(0.00925, 10) }]);
    const { threads, nestedCalls } = unpackTrace(await loadTraceVersion(context, rows[0]));
    expect([threads.map(({ name }) => name), nestedCalls]).toEqual([["main", "agent-a", "agent-b"], []]);
  }
});

describe("a session's logs are joined outside any transaction", () => {
  const [main, first, second] = Object.values(SESSION);

  /** `meanwhile` runs after each join. On the embedded database, its queries would hang during a transaction. */
  function watching(context, meanwhile) {
    async function run(name, ...rest) {
      const result = await context.threads.run(name, ...rest);
      if (name === "joinPacked") await meanwhile();
      return result;
    }
    return { ...context, threads: { run } };
  }

  test("and nothing of the new file shows before its trace does", async () => {
    const context = await workspaceWith([["s1.jsonl", main]]);
    const files = () => context.db.$count(sourceFiles, eq(sourceFiles.workspaceId, context.workspaceId));
    const seen = [];
    await upload(
      watching(context, async () => seen.push(await files())),
      second,
    );
    expect([...seen, await files()]).toEqual([1, 2]);
  });

  test("and again if another of its files comes first", async () => {
    const context = await workspaceWith([["s1.jsonl", main]]);
    await upload(
      watching(context, () => upload(context, first)),
      second,
    );
    expect(await rowsOf(context)).toMatchObject([{ calls: 3, costUsd: expect.closeTo(0.00925, 10) }]);
  });

  test("until others have come first three times", async () => {
    const context = await workspaceWith([["s1.jsonl", sessionLog([["m", 1]])]]);
    const others = ["x", "y", "z"].map((agent) => sessionLog([[agent, 10]], { agent }));
    await upload(
      watching(context, () => others.length > 0 && upload(context, others.pop())),
      second,
    );
    expect(await inputs(context)).toEqual({ s1: 4_031 });
  });
});

describe("a copied call", () => {
  test("is billed to the parent alone in every order, and when all files come at once", async () => {
    const expected = { parent: 100, fork: 50, sibling: 50 };
    for (const files of orders(Object.entries(FAMILY)))
      expect(await inputs(await workspaceWith(files))).toEqual(expected);
    const context = await newWorkspace();
    await Promise.all(Object.values({ ...FAMILY, ...SESSION }).map((bytes) => upload(context, bytes)));
    expect(await inputs(context)).toEqual({ ...expected, s1: 7_000 });
  });

  test("goes back to one fork when the parent is deleted, and to the last when that is", async () => {
    const context = await workspaceWith(Object.entries(FAMILY));
    const dearest = async () => (await listTraces(context, { sort: "input" })).rows;
    await deleteTraces(context, { ids: [(await dearest())[0].id] });
    expect(await dearest()).toMatchObject([
      { inputTokens: 150, copiedCalls: 0 },
      { inputTokens: 50, copiedCalls: 1 },
    ]);
    await deleteTraces(context, { ids: [(await dearest())[0].id] });
    expect(await dearest()).toMatchObject([{ inputTokens: 150, copiedCalls: 0, warnings: [] }]);
  });

  test("counts in full in another workspace", async () => {
    await workspaceWith([["parent", FAMILY.parent]]);
    expect(await inputs(await workspaceWith([["fork", FAMILY.fork]]))).toEqual({ fork: 150 });
  });
});

describe("Harbor's result.json", () => {
  const files = { ...trialFiles("job/won", 1), ...trialFiles("job/lost", 0) };
  const outcomes = async (context) =>
    Object.fromEntries((await rowsOf(context)).map((row) => [row.taskId, row.outcome]));

  test("gives its own trial an outcome, before or after the trajectory, or in a zip", async () => {
    const entries = Object.entries(files);
    for (const uploads of [entries, entries.toReversed(), [["job.zip", zipSync(files)]]]) {
      expect(await outcomes(await workspaceWith(uploads))).toEqual({ "task of job/won": 1, "task of job/lost": 0 });
    }
  });

  test("is skipped without its folder, since it could be any trial's", async () => {
    const context = await workspaceWith([["trajectory.json", files["job/lost/agent/trajectory.json"]]]);
    expect((await upload(context, files["job/won/result.json"], "result.json")).status).toBe("skipped");
    expect(await rowsOf(context)).toMatchObject([{ outcome: null }]);
  });
});

test("an export gives the same trace in another workspace, and is a duplicate in its own", async () => {
  const [mine, theirs] = [await newWorkspace(), await newWorkspace()];
  for (const [name, bytes] of Object.entries(SESSION)) await upload(mine, bytes, name, { generated: true });
  await mine.db
    .update(traces)
    .set({ tags: { team: "till" } })
    .where(eq(traces.workspaceId, mine.workspaceId));
  const [{ id, name, format, calls, costUsd }] = await rowsOf(mine);
  const file = await exportStoredTrace(mine, { id });
  const copy = await getTrace(theirs, await upload(theirs, file));
  expect(copy).toMatchObject({ name, format, calls, costUsd, generated: true, tags: { team: "till" } });
  expect((await upload(mine, file)).status).toBe("duplicate");
  await expect(exportStoredTrace(theirs, { id })).rejects.toMatchObject({ code: "not-found" });
});

test("a file of side calls joins its session in any order, and as it grows", async () => {
  const sideCalls = (...inputs) => {
    const records = inputs.flatMap((input_tokens) => [
      { sent: { model: "claude-haiku-4-5" } },
      { came: { stop_reason: "end_turn", usage: { input_tokens, output_tokens: 1 } } },
    ]);
    const lines = records.map((part, n) => ({
      ...{ type: "attachment", uuid: `c${n}`, parentUuid: null, isSidechain: true, sessionId: "s1" },
      attachment: { type: "model_call", source: "compact", ...part },
    }));
    return Buffer.from(lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  };
  for (const files of orders([sessionLog([["m", 1_000]]), sideCalls(20), sideCalls(20, 3)])) {
    const context = await newWorkspace();
    for (const bytes of files) await getTrace(context, await upload(context, bytes, "calls.jsonl.record"));
    expect(await inputs(context)).toEqual({ s1: 1_023 });
  }
});
