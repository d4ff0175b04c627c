import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { applyStrategy } from "@/lib/gateway/apply";
import { chat } from "@/lib/gateway/dialects/chat";
import { responses } from "@/lib/gateway/dialects/responses";
import { readHistory } from "@/lib/gateway/history";
import { render } from "@/lib/gateway/render";
import { responses as provider } from "../rig/provider/responses";
import { seal } from "../rig/provider/tokens";

const MASKED = "[Old tool result removed]";
const LONG = "word ".repeat(200);
const BREAKPOINT = { prompt_cache_breakpoint: { mode: "explicit" } };
const TRIGGER = { type: "compaction_trigger" };
const COMPACTION = { type: "compaction", id: "cmp_1", encrypted_content: seal(500, "compaction") };
const said = (role: string, text: string) => ({ type: "message", role, content: [{ type: "input_text", text }] });
const effort = (effort: string) => ({ type: "configuration_update", reasoning: { effort } });
const OPENING = [{ type: "additional_tools", role: "developer", tools: [{ name: "read" }] }, said("user", "Task")];

/** A reply with this many calls, of both kinds, and what follows it. */
function step(index: number, width = 1) {
  const id = `${index}`.padStart(24, "0");
  const text = [{ type: "output_text", text: "```bash\nls\n```" }];
  const calls = Array.from({ length: width }, (_, at) => ({ call_id: `${index}-${at}`, isCustom: at % 2 === 1 }));
  return [
    { type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content: seal(9, "reasoning") },
    { type: "message", id: `msg_${id}`, role: "assistant", content: text },
    ...calls.map(({ call_id, isCustom }, at) =>
      isCustom
        ? { type: "custom_tool_call", id: `ctc_${id}${at}`, call_id, name: "read", input: "x" }
        : { type: "function_call", id: `fc_${id}${at}`, call_id, name: "read", arguments: "{}" },
    ),
    ...calls.map(({ call_id, isCustom }) =>
      isCustom
        ? { type: "custom_tool_call_output", call_id, output: [{ type: "input_text", text: call_id + LONG }] }
        : { type: "function_call_output", call_id, output: call_id + LONG },
    ),
    ...(width === 0 ? [said("user", "Go on.")] : []),
  ];
}

async function edit(spec: string, body, model = "local", dialect = responses) {
  const [strategy, history] = [parseSpec(spec), readHistory(dialect, body, model)];
  const applied = await applyStrategy(strategy, history, {
    tokensOf: ({ draft }) => Math.ceil(draft.text.length / 4),
    idleSecondsAt: () => null,
    write: async ({ task }) => ({ text: `A ${task}`, tokens: 3 }),
  });
  return (render(history, applied, strategy.traits).body ?? body)[dialect.list];
}

const SPECS = [
  ...["window:steps=1", "window:steps=3,every=2", "mask:keep=1", "truncate:tokens=50", "drop-reasoning"],
  ...["summary:trigger=500,cap=50,keep=1", "summary:trigger=500,cap=50,keep=0", "memory", "state", "stateful"],
];

test("whatever a strategy does, the provider accepts it, and the compaction and the latest settings are in it", () => {
  const steps = fc.array(fc.tuple(fc.nat(3), fc.boolean()), { minLength: 1, maxLength: 8 });
  const property = fc.asyncProperty(steps, fc.constantFrom(...SPECS), fc.boolean(), async (steps, spec, compacts) => {
    const loop = steps.flatMap(([width, updates], at) => [...step(at, width), ...(updates ? [effort(`${at}`)] : [])]);
    const all = [...OPENING, COMPACTION, effort("low"), ...loop, ...(compacts ? [TRIGGER] : [])];
    const input = await edit(spec, { input: all });
    const read = provider.read({ body: { model: "gpt-6.3-astra", input }, url: new URL("http://a/v1/responses") });
    expect(read.compacts).toBe(compacts);
    expect(input.slice(0, 3)).toEqual([...OPENING, COMPACTION]);
    const isUpdate = ({ type }) => type === "configuration_update";
    expect(input.findLast(isUpdate)).toEqual(all.findLast(isUpdate));
  });
  return fc.assert(property, { seed: 15, numRuns: 200 });
});

test("masking changes old outputs of both kinds, and leaves every other item as it came", async () => {
  const input = [...OPENING, ...step(1, 2), ...step(2)];
  expect(await edit("mask:keep=1,recall=false", { input })).toEqual(
    input
      .with(6, { type: "function_call_output", call_id: "1-0", output: MASKED })
      .with(7, { type: "custom_tool_call_output", call_id: "1-1", output: [{ type: "input_text", text: MASKED }] }),
  );
});

test("a reply that loses its reasoning loses its ids, and keeps the id that pairs a call with its output", async () => {
  const input = await edit("drop-reasoning:from=earlier-turns", {
    input: [...OPENING, ...step(1), said("user", "More."), ...step(2)],
  });
  expect(input.slice(2).map(({ type, id, call_id }) => [type, id?.slice(0, 2), call_id])).toEqual([
    ["message", undefined, undefined],
    ["function_call", undefined, "1-0"],
    ["function_call_output", undefined, "1-0"],
    ["message", undefined, undefined],
    ["reasoning", "rs", undefined],
    ["message", "ms", undefined],
    ["function_call", "fc", "2-0"],
    ["function_call_output", undefined, "2-0"],
  ]);
});

test("from GPT-5.6 on, the instructions and the newest masked output take a breakpoint, in Chat Completions too", async () => {
  const spec = "mask:keep=1,recall=false,breakpoint=true";
  const input = [...OPENING, ...step(1), ...step(2)];
  expect((await edit(spec, { input }, "gpt-6.3-astra"))[5].output).toEqual([
    { type: "input_text", text: MASKED, ...BREAKPOINT },
  ]);
  const instructed = await edit("truncate", { input: input.toSpliced(1, 0, said("developer", "Rules")) }, "gpt-6");
  expect(instructed[1].content).toEqual([{ type: "input_text", text: "Rules", ...BREAKPOINT }]);
  expect(JSON.stringify(await edit(spec, { input }, "gpt-5.5"))).not.toContain("breakpoint");

  const loop = ["a", "b"].flatMap((id) => [
    { role: "assistant", tool_calls: [{ id, function: { name: "read", arguments: "{}" } }] },
    { role: "tool", tool_call_id: id, content: LONG },
  ]);
  const messages = await edit(spec, { messages: [{ role: "user", content: "Task" }, ...loop] }, "gpt-6", chat);
  expect(messages[2].content).toEqual([{ type: "text", text: MASKED, ...BREAKPOINT }]);
});
