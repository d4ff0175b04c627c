import { createHash } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { workspaces } from "@/db/schema/auth";
import { conversationCalls, conversations } from "@/db/schema/experiments";
import { contentPieces } from "@/db/schema/pieces";
import { shares } from "@/db/schema/shares";
import { liveTraces } from "@/db/schema/spans";
import { traceLogs, traces, traceVersions } from "@/db/schema/traces";
import { writtenTexts } from "@/db/schema/written";
import { REVISION } from "@/lib/engine/trace/revision";
import { tick } from "@/lib/server/jobs/clock";
import { ROUTINES } from "@/lib/server/jobs/registry";
import { quoteComparison } from "@/lib/server/services/comparisons/estimate";
import { getComparison } from "@/lib/server/services/comparisons/get";
import { startComparison } from "@/lib/server/services/comparisons/start";
import { viewComparisonStep } from "@/lib/server/services/comparisons/view-step";
import { saveConnection } from "@/lib/server/services/connections/save";
import { createExperiment } from "@/lib/server/services/experiments/create";
import { updateExperiment } from "@/lib/server/services/experiments/update";
import { receiveSpans } from "@/lib/server/services/otlp/receive";
import { own } from "@/lib/server/services/own";
import { previewShare } from "@/lib/server/services/reports/sections";
import { getReview } from "@/lib/server/services/reviews/get";
import { startReview } from "@/lib/server/services/reviews/start";
import { createShare } from "@/lib/server/services/shares/create";
import { openShare } from "@/lib/server/services/shares/open";
import { describeText, previewTextRule, setTextRule, textRuleOf } from "@/lib/server/services/text/rule";
import { deleteDueText } from "@/lib/server/services/text-deletion/sweep";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { getTrace } from "@/lib/server/services/traces/get";
import { getTraceProfile } from "@/lib/server/services/traces/profile";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { upgradeWorkspace } from "@/lib/server/services/upgrades/run";
import { genAiCall, otlp, span } from "../engine/importers/otel-fixtures";
import { claudeLog } from "../logs";
import { parcelLog } from "../parcel-log";
import { serve } from "../providers/serve";
import { carefulWriter } from "../providers/writer";
import { sessionLog } from "../session-logs";
import { uploadLogs, whenEnded } from "./comparing";
import { EDITED, openGateway } from "./gateway";
import { setUpWorkspaces } from "./harness";
import { readTables, tablesWith } from "./tables";

const newWorkspace = setUpWorkspaces();

const FIGURES_ONLY = { figuresOnly: true, textDays: null };
const after = (textDays) => ({ figuresOnly: false, textDays });
const daysAgo = (days) => sql`now() - make_interval(days => ${days})`;
const sweep = (context) => deleteDueText(context, { signal: new AbortController().signal });

async function adopt(context, rule) {
  await setTextRule(context, rule);
  await sweep(context);
}

async function expectNowhere(context, ...texts) {
  const holding = await readTables(context);
  expect(texts.flatMap((text) => holding(text).map((table) => `${text} in ${table}`))).toEqual([]);
}

const billOf = ({ calls, inputTokens, outputTokens, costUsd, projectId }) => [
  calls,
  inputTokens,
  outputTokens,
  costUsd,
  projectId,
];

async function share(context, kind, id) {
  const source = { kind, id, extras: ["titles", "facts"] };
  const { digest } = await previewShare(context, source);
  return createShare(context, { ...source, digest, title: "For finance", days: null });
}

test("under figures only, an upload is billed and compared alike, and no table holds its text, name or damage", async () => {
  const [strict, usual] = [await newWorkspace(), await newWorkspace()];
  await setTextRule(strict, FIGURES_ONLY);
  const file = { name: "numbat/log.jsonl", bytes: claudeLog({ title: "Feed the numbat", calls: 8 }) };
  const damaged = { name: "bad.json", bytes: Buffer.from('{"messages": [numbat numbat]}') };
  expect(await uploadFile(strict, damaged)).toMatchObject([{ status: "failed" }]);
  async function answersIn(context) {
    const [{ traces }] = await uploadFile(context, file);
    const started = await startComparison(context, { traceIds: [traces[0].id], specs: ["window:steps=2"] });
    return { trace: await getTrace(context, traces[0]), report: (await whenEnded(context, started)).report };
  }
  const ours = await answersIn(strict);
  await expectNowhere(strict, "numbat", "module_3", "/home/dev");
  expect(await uploadFile(strict, file)).toMatchObject([{ status: "duplicate" }]);

  const theirs = await answersIn(usual);
  expect(await tablesWith(usual, "numbat")).toContain("source_files");
  expect([ours.trace.keptText, theirs.trace.keptText]).toEqual(["none", "all"]);
  expect(ours.trace.costUsd).toBe(theirs.trace.costUsd);
  expect(ours.report).toEqual(theirs.report);

  const { hashKey } = await textRuleOf(strict);
  expect(hashKey).not.toBe((await textRuleOf(usual)).hashKey);
  await expectNowhere(strict, hashKey);
  await deleteTraces(usual, { ids: [theirs.trace.id] });
});

test("old text leaves its trace, comparison and links when the clock ticks; the figures and recent text stay", async () => {
  const context = await newWorkspace();
  // The first result names a file that the agent reads six steps later.
  const bilby = Buffer.from(
    claudeLog({ title: "Groom the bilby", calls: 8 })
      .toString()
      .replace("value_0_0 = 0", "see src/burrow_map.ts")
      .replace("src/module_6.ts", "src/burrow_map.ts"),
  );
  const [old, recent] = await uploadLogs(context, bilby, claudeLog({ title: "Wash the dunnart" }));
  const comparison = await whenEnded(
    context,
    await startComparison(context, { traceIds: [old, recent], specs: ["window:steps=2"] }),
  );
  const link = await share(context, "comparison", comparison.id);
  const review = await startReview(context, { from: "2026-01-01", to: "2026-01-31" });
  await expect.poll(async () => (await getReview(context, review)).status).toBe("done");
  const ofReview = await share(context, "review", review.id);
  expect(Object.values((await openShare(context.db, ofReview.token)).snapshot.names)).toContain("Groom the bilby");
  const shared = async () => (await openShare(context.db, link.token)).snapshot;
  const frozen = await shared();
  const [fact] = frozen.worst.worstSteps.flatMap(({ title, lostFacts }) => (/bilby/.test(title) && lostFacts) || []);
  expect(await tablesWith(context, fact)).toContain("shares");

  await own(context, traces).update(undefined, { endedAt: daysAgo(29) });
  await adopt(context, after(30));
  expect(await describeText(context, {})).toMatchObject({ traces: 2, withText: 2, due: 0 });
  await own(context, traces).update(old, { endedAt: daysAgo(31) });
  expect(await previewTextRule(context, after(28))).toEqual({ due: 2 });
  const before = await getTraceProfile(context, { id: old });
  await tick(context.db, context.queue, ROUTINES);
  await expect.poll(async () => (await describeText(context, {})).withText, { timeout: 60_000 }).toBe(1);

  await expectNowhere(context, "bilby", fact);
  expect(await tablesWith(context, "dunnart")).toEqual(expect.arrayContaining(["shares", "source_files", "traces"]));
  const now = await getTraceProfile(context, { id: old });
  expect(billOf(now.trace)).toEqual(billOf(before.trace));
  expect(now.profile.chart).toEqual(before.profile.chart);
  expect((await getComparison(context, comparison)).report).toEqual(comparison.report);
  expect((await shared()).report).toEqual(frozen.report);
  const worst = frozen.worst.worstSteps.find(({ title }) => /bilby/.test(title));
  const { view } = await viewComparisonStep(context, {
    id: comparison.id,
    trace: worst.position,
    step: worst.step + 1,
  });
  expect(view.facts).toMatchObject({ missed: worst.missed, lost: Array(worst.missed).fill({ text: null }) });

  expect(await uploadFile(context, { name: "again", bytes: bilby })).toMatchObject([{ status: "duplicate" }]);
  await expectNowhere(context, "bilby");

  await deleteTraces(context, { ids: [recent] });
  await own(context, shares).update(undefined, { createdAt: daysAgo(31) });
  await sweep(context);
  await expectNowhere(context, "dunnart");
});

test("a log that grows after losing its text is counted once, and is cleared again", async () => {
  const context = await newWorkspace();
  const [id] = await uploadLogs(context, sessionLog([["a", 100]]));
  await adopt(context, after(1));
  const grown = {
    name: "log.jsonl",
    bytes: sessionLog([
      ["a", 100],
      ["b", 200],
    ]),
  };
  expect(await uploadFile(context, grown)).toMatchObject([{ status: "updated", traces: [{ id, calls: 2 }] }]);
  await sweep(context);
  expect(await getTrace(context, { id })).toMatchObject({ calls: 2, keptText: "none", title: null });
});

test("an upgrade keeps the figures of a trace that has no file to read again", async () => {
  const context = await newWorkspace();
  await setTextRule(context, FIGURES_ONLY);
  const [id] = await uploadLogs(context, claudeLog());
  const before = await getTraceProfile(context, { id });
  for (const table of [traces, traceLogs, traceVersions]) await own(context, table).update(undefined, { revision: 0 });
  await context.db.update(workspaces).set({ revision: 0 }).where(eq(workspaces.id, context.workspaceId));
  await upgradeWorkspace(context, { signal: new AbortController().signal });
  const now = await getTraceProfile(context, { id });
  expect(now.trace).toMatchObject({ revision: REVISION, keptText: "none" });
  expect(now.profile).toEqual(before.profile);
});

test("a large log's pieces go, and sample data keeps its text", async () => {
  const context = await newWorkspace();
  const noise = Array.from({ length: 20_000 }, (_, n) => createHash("sha256").update(String(n)).digest("hex"));
  await uploadLogs(context, claudeLog({ title: `${noise.join(" ")} potoroo` }));
  await uploadFile(context, { name: "sample", bytes: claudeLog({ title: "Sample echidna" }), generated: true });
  expect(await tablesWith(context, "potoroo")).toEqual(["content_pieces"]);
  await adopt(context, FIGURES_ONLY);
  expect(await own(context, contentPieces).count()).toBe(0);
  await expectNowhere(context, "potoroo");
  expect(await tablesWith(context, "echidna")).toContain("trace_versions");
});

test("what a model wrote goes with the text, and no model is paid to read a trace without any", async () => {
  const [context, provider] = [await newWorkspace(), await serve(carefulWriter)];
  const connection = await saveConnection(context, {
    provider: "openai-compatible",
    name: "Local",
    baseUrl: provider.baseUrl,
  });
  const traceIds = await uploadLogs(context, parcelLog());
  const writer = { connectionId: connection.id, model: "gpt-4o", maxUsd: 5 };
  const request = { traceIds, specs: ["memory"], writer };
  const { id, report } = await whenEnded(context, await startComparison(context, request));
  const count = () => own(context, writtenTexts).count();
  expect(await count()).toBeGreaterThan(0);

  const paid = provider.requests.length;
  await adopt(context, FIGURES_ONLY);
  expect(await count()).toBe(0);
  expect((await getComparison(context, { id })).report).toEqual(report);
  expect((await viewComparisonStep(context, { id })).view).toBeNull();
  for (const service of [quoteComparison, startComparison])
    await expect(service(context, request)).rejects.toThrow("has to read text, and this trace has figures only");
  await expect(startComparison(context, { traceIds, specs: ["llmlingua"] })).rejects.toThrow("LLMLingua has to read");
  expect(provider.requests).toHaveLength(paid);
});

test.each(["before", "between"])(
  "spans keep their bill and lose their text, with the rule set %s them",
  async (when) => {
    const context = await newWorkspace();
    const text = `The ${when} quoll`;
    async function send(n) {
      const body = otlp([span(n, genAiCall([["user", text]], text, [1_000 * n, 10]))]);
      await receiveSpans(context, { bytes: Buffer.from(JSON.stringify(body)), mediaType: "application/json" });
      await expect
        .poll(() => own(context, liveTraces).count(eq(liveTraces.rebuilding, true)), { timeout: 50_000 })
        .toBe(0);
    }
    if (when === "before") await setTextRule(context, FIGURES_ONLY);
    await send(1);
    expect((await tablesWith(context, `${when} quoll`)).includes("spans")).toBe(when === "between");
    if (when === "between") await adopt(context, FIGURES_ONLY);
    await send(2);
    await expectNowhere(context, `${when} quoll`);
    expect(await own(context, traces).select({ calls: traces.calls, input: traces.inputTokens })).toEqual([
      { calls: 2, input: 3_000 },
    ]);
  },
);

test("the gateway and figures only exclude each other, and an idle conversation loses the gateway's copy", async () => {
  const context = await newWorkspace();
  const gateway = await openGateway(context);
  const agent = await gateway.agent({ below: `${EDITED.below}/conversations/one` }, "Count the bettongs.").step(3);
  const [before] = (await gateway.settled()).traces;
  await expect(setTextRule(context, FIGURES_ONLY)).rejects.toThrow("End its test “Trial” first");
  await adopt(context, after(1));
  expect(await tablesWith(context, "bettongs")).toContain("conversation_blocks");

  await own(context, conversationCalls).update(undefined, { createdAt: daysAgo(2) });
  await own(context, traces).update(undefined, { endedAt: daysAgo(2) });
  await sweep(context);
  await expectNowhere(context, "bettongs", "Some words of it");

  await agent.step();
  const now = (await gateway.settled()).traces;
  expect(await own(context, conversations).count()).toBe(2);
  expect(now.map(({ calls }) => calls).sort()).toEqual([1, 3]);
  expect(now.find(({ id }) => id === before.id).costUsd).toBe(before.costUsd);

  await updateExperiment(context, { id: gateway.id, status: "ended" });
  await adopt(context, FIGURES_ONLY);
  await expectNowhere(context, "bettongs", "Some words of it");
  await expect(createExperiment(context, { ...gateway.request, name: "Next" })).rejects.toThrow("takes figures only");
});

test.each([0, 1.5, 4_000])("%s is refused as a number of days", async (days) => {
  await expect(setTextRule(await newWorkspace(), after(days))).rejects.toThrow(
    "Give a whole number of days, from 1 to 3,650.",
  );
});
