import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { taskFiles } from "@/db/schema/runs";
import { download } from "@/lib/server/export/download";
import { cancelReport } from "@/lib/server/services/reports/cancel";
import { listReports } from "@/lib/server/services/reports/list";
import { exportReport, previewShare } from "@/lib/server/services/reports/sections";
import { quotePaired, startPaired } from "@/lib/server/services/runs/paired";
import { listPairs } from "@/lib/server/services/runs/trials";
import { setTextRule } from "@/lib/server/services/text/rule";
import { deleteDueText } from "@/lib/server/services/text-deletion/sweep";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { chatToolCall } from "../providers/answers";
import { compress, counted, musing, reasoner, styleOf } from "../providers/reasoner";
import { connect, PATIENT, setUpRuns, whenReported } from "./playing";
import { tablesWith } from "./tables";

const { newWorkspace, shutDown } = setUpRuns();

/** One call to reach the frozen history, five arms, and two rewrites. */
const CALLS = 8;

async function setUp(respond, plan = {}) {
  const context = await newWorkspace();
  const { provider, player } = await connect(context, respond);
  const request = {
    agents: [player],
    plan: { source: "short-tasks", pastSteps: 1, histories: 2, concurrency: 1, maxUsd: 5, ...plan },
  };
  const run = async (more = {}) => whenReported(context, await startPaired(context, { ...request, ...more }));
  return { context, request, run, requests: provider.requests };
}

test("each arm is set against the original, and the result is exported and shared", async () => {
  const { context, run, requests } = await setUp(reasoner, { histories: 20, concurrency: 4 });
  const { id, status, report } = await run();
  expect([status, requests.length]).toEqual(["done", 20 * CALLS]);
  const [{ arms, finding, headline }] = report.verdicts;
  expect(finding).toBe("shorter");
  expect(
    arms.map((arm) => [arm.arm, arm.pairs, arm.medianChange, arm.shorter, arm.longer, arm.accuracy.correct]),
  ).toEqual([
    ["original", 20, null, 0, 0, 20],
    ["rewrite-reasoning", 20, -0.5, 20, 0, 20],
    ["paraphrase-reasoning", 20, 0, 0, 0, 20],
    ["trim-reasoning", 20, -0.25, 20, 0, 20],
    ["drop-reasoning", 20, 0.25, 0, 20, 0],
  ]);
  expect(arms.map(({ net }) => Math.sign(net.costUsd))).toEqual([0, 1, 1, -1, -1]);
  expect((await listReports(context, { kind: "run" })).rows).toMatchObject([
    { label: "Paired experiment", answer: headline },
  ]);

  const exported = await exportReport(context, { id });
  expect((await download(exported, "steps").text()).match(/"paired"/g)).toHaveLength(80);
  expect(exported.markdown()).toContain("−50.0% (−50.0%)");
  const page = await listPairs(context, { id, limit: 15 });
  expect([page.data.length, (await listPairs(context, { id, cursor: page.nextCursor })).data.length]).toEqual([60, 20]);

  const { snapshot } = await previewShare(context, { kind: "run", id });
  expect(snapshot.report.verdicts[0].arms).toEqual(arms);
  expect(JSON.stringify(snapshot)).not.toMatch(/well well|shortfall|127\.0\.0\.1/);
});

test("on the wire, the five arms differ only in past reasoning", async () => {
  const { run, requests } = await setUp(reasoner, { histories: 1 });
  await run();
  const arms = requests.filter((request) => !styleOf(request)).slice(1);
  const split = arms.map(({ body }) => {
    const { content } = body.messages.at(-2);
    const at = content.indexOf('{"action"');
    return { past: content.slice(0, at), rest: { ...body, messages: body.messages.with(-2, content.slice(at)) } };
  });
  expect(new Set(split.map(({ past }) => past)).size).toBe(5);
  expect(split.map(({ rest }) => rest)).toEqual(Array(5).fill(split[0].rest));
});

const silent = (request) => counted(request, { content: '{"action":{"tool":"get_price"}}' });
const inventing = (request) =>
  styleOf(request) ? counted(request, { content: `${compress(request)} 987` }) : reasoner(request);

test.each([
  ["The model wrote no reasoning", silent, "(2 histories)"],
  ["Every rewrite was rejected", inventing, "2 invented"],
])("%s: a failure with its cause, and no figures", async (cause, respond, detail) => {
  const { context, run } = await setUp(respond);
  const { id, status, error, report } = await run();
  expect([status, error]).toEqual(["failed", `No result. ${cause}.`]);
  expect(report.verdicts).toMatchObject([{ finding: "failed", arms: [], sentence: expect.stringContaining(detail) }]);
  await expect(previewShare(context, { kind: "run", id })).rejects.toThrow("with results");
});

test("one model's failure leaves another's result", async () => {
  const { request, run } = await setUp((sent) => (sent.body.model === "gpt-4o" ? reasoner(sent) : silent(sent)));
  const { status, report } = await run({ agents: [{ ...request.agents[0], model: "gpt-4o-mini" }, request.agents[0]] });
  expect([status, ...report.verdicts.map(({ finding }) => finding)]).toEqual(["done", "failed", "too-few-pairs"]);
});

test("the estimate calls no model, and nothing starts without a cap or a language model", async () => {
  const { context, request, run, requests } = await setUp(reasoner, { maxUsd: undefined, furtherSteps: 1 });
  expect(await quotePaired(context, request)).toMatchObject({ episodes: 2, steps: 2 * CALLS, caps: { usd: true } });
  await expect(run()).rejects.toThrow("Set a cap in dollars.");
  await expect(run({ agents: [{ model: "reference" }] })).rejects.toThrow("does not reason");
  await expect(run({ plan: { source: "file", maxUsd: 1 } })).rejects.toThrow("Choose a file");
  expect(requests).toEqual([]);
});

test("the cap stops the spending, and the whole histories are reported", async () => {
  const { run, requests } = await setUp(reasoner, { histories: 20, maxUsd: 0.03, maxOutputTokens: 100 });
  const { status, spentUsd, episodesDone, report } = await run();
  // gpt-4o lists at $2.50 for a million tokens in and $10 out.
  const usages = requests.map((request) => reasoner(request).body.usage);
  const billedUsd = usages.reduce(
    (usd, usage) => usd + (usage.prompt_tokens * 2.5 + usage.completion_tokens * 10) / 1e6,
    0,
  );
  expect([status, spentUsd]).toEqual(["capped", expect.closeTo(billedUsd, 9)]);
  expect(billedUsd).toBeLessThanOrEqual(0.03);
  expect(episodesDone).toBe(Math.floor(requests.length / CALLS));
  expect(report.verdicts[0].arms[1].pairs).toBe(episodesDone);
});

const hangsAt = (call) => (request, index) => (index === call ? "hang" : reasoner(request));

test("after a shutdown in the middle of a history, no reply is paid for twice", async () => {
  const { context, request, requests } = await setUp(hangsAt(CALLS + 5));
  const started = await startPaired(context, request);
  await expect.poll(() => requests.length, PATIENT).toBe(CALLS + 6);
  shutDown();
  const { status, report } = await whenReported(context, started);
  expect([status, requests.length]).toEqual(["done", 2 * CALLS + 1]);
  expect(requests[CALLS + 6].body).toEqual(requests[CALLS + 5].body);
  expect(report.verdicts[0].arms.map(({ pairs }) => pairs)).toEqual([2, 2, 2, 2, 2]);
});

test("a cancel ends a call that hangs, and keeps the histories that were whole", async () => {
  const { context, request, requests } = await setUp(hangsAt(CALLS + 2));
  const started = await startPaired(context, request);
  await expect.poll(() => requests.length, PATIENT).toBe(CALLS + 3);
  await cancelReport(context, started);
  expect(await whenReported(context, started)).toMatchObject({ status: "cancelled", episodesDone: 1 });
  expect(requests).toHaveLength(CALLS + 3);
});

function chatLog(reasoning: (n: number) => string | undefined) {
  const steps = [1, 2, 3].flatMap((n) => [
    {
      ...{ role: "assistant", content: "", reasoning_content: reasoning(n) },
      tool_calls: [{ ...chatToolCall("look", JSON.stringify({ n })), id: `c${n}` }],
    },
    { role: "tool", tool_call_id: `c${n}`, content: `result_${n}` },
  ]);
  const messages = [
    { role: "user", content: "Look three times." },
    ...steps,
    { role: "assistant", content: "the_end" },
  ];
  return Buffer.from(JSON.stringify({ messages }));
}

test("steps sampled from a trace hold only their past, and give no accuracy", async () => {
  const thinker = (request) => {
    if (styleOf(request)) return reasoner(request);
    const tokens = JSON.stringify(request.body).includes("Noted") ? 10 : 40;
    return counted(request, { reasoning_content: musing(tokens), content: "Done." });
  };
  const { context, run, requests } = await setUp(thinker, { source: "traces", histories: 9 });
  const upload = async (name, reasoning) =>
    (await uploadFile(context, { name, bytes: chatLog(reasoning) }))[0].traces[0].id;
  await expect(run({ traceIds: [await upload("bare.json", () => undefined)] })).rejects.toThrow(
    "No step of these traces",
  );

  const traceIds = [await upload("log.json", (n) => `thought_${n} ${musing(50)}`)];
  const { id, report } = await run({ traceIds });
  expect(report.verdicts[0].arms[1]).toMatchObject({ pairs: 3, medianChange: -0.75, accuracy: null });
  const { data } = await listPairs(context, { id });
  const steps = data.filter(({ arm }) => arm === "rewrite-reasoning").map(({ history, past }) => `${history}: ${past}`);
  expect(steps.sort()).toEqual([1, 2, 3].map((n) => `log.json, step ${n + 1}: Noted: thought_${n}, look`));

  const sent = (request) => JSON.stringify(request.body);
  expect(requests.filter(styleOf).map(sent).join()).not.toContain("result_");
  expect(requests.map(sent).join()).not.toContain("the_end");
  // Only the newest step's reasoning is changed.
  const last = requests.filter((request) => sent(request).includes("result_3"));
  expect(last.map(({ body }) => body.messages[3].reasoning_content)).toEqual(Array(5).fill(`thought_2 ${musing(50)}`));
  expect(await context.db.$count(taskFiles, eq(taskFiles.workspaceId, context.workspaceId))).toBe(0);

  const stranger = await setUp(thinker, { source: "traces" });
  await expect(stranger.run({ traceIds })).rejects.toMatchObject({ code: "not-found" });

  expect(await tablesWith(context, "thought_")).toContain("run_trials");
  await setTextRule(context, { figuresOnly: true, textDays: null });
  await deleteDueText(context, { signal: new AbortController().signal });
  for (const text of ["thought_", "log.json"]) expect(await tablesWith(context, text)).toEqual([]);
  expect((await listPairs(context, { id })).data).toHaveLength(data.length);
  await expect(run({ traceIds })).rejects.toThrow("this trace has figures only");
});
