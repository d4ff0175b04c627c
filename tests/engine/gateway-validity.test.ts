import fc from "fast-check";
import { expect, test } from "vitest";
import { STRATEGIES } from "@/lib/engine/strategies/registry";
import { parseSpec } from "@/lib/engine/strategies/spec";
import { applyStrategy } from "@/lib/gateway/apply";
import { objectionTo } from "@/lib/gateway/arms";
import { splitBody, writeBody } from "@/lib/gateway/body";
import { messages as anthropic } from "@/lib/gateway/dialects/messages";
import { DIALECTS } from "@/lib/gateway/dialects/registry";
import { readHistory } from "@/lib/gateway/history";
import { render } from "@/lib/gateway/render";
import { readPrompt, signatureOf } from "../rig/provider/anthropic-prompt";

/** It binds each thought to all that came before it. */
const MODEL = "claude-opus-5-5";
const MARKER = { type: "ephemeral" };
const SMALL = {
  window: ["steps=2,every=2", "tokens=100,keepUser=50"],
  mask: ["keep=1,every=2,breakpoint=true"],
  truncate: ["tokens=20"],
  summary: ["trigger=150,cap=10,keep=1", "trigger=150,cap=10,keep=0"],
  memory: ["keep=1"],
  state: ["keep=0", "keep=1"],
  stateful: ["position=before", "position=after"],
  "drop-reasoning": ["from=earlier-turns"],
};
const all = STRATEGIES.flatMap(({ name }) => SMALL[name]?.map((options) => `${name}:${options}`) ?? name);
const objections = await Promise.all(all.map((spec) => objectionTo(parseSpec(spec), MODEL)));
const SPECS = [...all.filter((_, at) => !objections[at]), "mask:keep=1+summary:trigger=150,cap=10,keep=1"];

const text = (text: string) => ({ type: "text", text });
const SYSTEM_MESSAGES = {
  none: null,
  note: { role: "system", content: [text("The date has changed.")] },
  effort: { role: "system", content: [], output_config: { effort: "low" } },
  tool: { role: "system", content: [{ type: "tool_addition", tool: { type: "tool_reference", name: "read" } }] },
};
const systemMessage = fc.constantFrom(...Object.values(SYSTEM_MESSAGES));
const conversations = fc.record({
  opening: systemMessage,
  // Claude Code marks its last message, and opencode its last two.
  markers: fc.constantFrom(1, 2),
  steps: fc.array(fc.record({ calls: fc.nat(2), after: systemMessage }), { minLength: 3, maxLength: 7 }),
});

function requestOf(messages, markers: number) {
  const markable = messages.filter(({ content }) => content.length > 0).slice(-markers);
  const mark = (part) => ({ ...part, cache_control: MARKER });
  return {
    ...{ model: MODEL, max_tokens: 100, tools: [{ name: "read", input_schema: {} }] },
    system: ["Be brief.", "Be kind."].map(text).map(mark),
    messages: messages.map((one) =>
      markable.includes(one) ? { ...one, content: one.content.with(-1, mark(one.content.at(-1))) } : one,
    ),
  };
}

async function editedFrom(spec: string, history, charsAToken = 4) {
  const strategy = parseSpec(spec);
  const applied = await applyStrategy(strategy, history, {
    tokensOf: ({ draft }) => Math.ceil(draft.text.length / charsAToken),
    idleSecondsAt: () => null,
    write: async ({ task, sources }) => ({ text: `A ${task} up to ${sources.at(-1)?.id}`, tokens: 3 }),
  });
  const rendered = render(history, applied, strategy.traits);
  return { ...rendered, body: rendered.body ?? history.body };
}

const edited = (spec: string, body, charsAToken = 4) =>
  editedFrom(spec, readHistory(anthropic, body, MODEL), charsAToken);

const directivesIn = ({ messages }) => JSON.stringify(messages).match(/output_config|tool_addition/g);

test.each(SPECS)(
  "under %s the provider takes every request, and the agent's cache markers and directives hold",
  (spec) =>
    fc.assert(
      fc.asyncProperty(conversations, async ({ opening, markers, steps }) => {
        const messages = [{ role: "user", content: [text("Task")] }, opening].filter(Boolean);
        for (const [step, { calls, after }] of steps.entries()) {
          const request = requestOf(messages, markers);
          const { body, lacksBreakpoint } = await edited(spec, request);
          const { blocks } = readPrompt(body, false);
          expect(lacksBreakpoint).toBe(false);
          expect(directivesIn(body)).toEqual(directivesIn(request));
          expect(body.system).toMatchObject(request.system);
          // A prompt that is restated at every step has no end worth caching.
          const { restates } = parseSpec(spec).traits;
          const end = blocks.findLast(({ text }) => !/A state up to|^Understood/.test(text));
          if (!restates) expect(end.ttlSeconds).toBeDefined();

          const ids = Array.from({ length: calls }, (_, call) => `${step}-${call}`);
          const thinking = { type: "thinking", thinking: "Hm.", signature: signatureOf(5, "Hm.", blocks) };
          const uses = ids.map((id) => ({ type: "tool_use", id, name: "read", input: { id } }));
          const results = ids.map((id) => ({ type: "tool_result", tool_use_id: id, content: id + " word".repeat(60) }));
          messages.push(
            { role: "assistant", content: [thinking, text(`Step ${step}`), ...uses] },
            { role: "user", content: calls > 0 ? results : [text(`Now do ${step}.`)] },
            ...(after ? [structuredClone(after)] : []),
          );
        }
      }),
      { seed: 1, numRuns: 15 },
    ),
);

const turns = fc.record({
  // The host's sizes, and the agent's tools, can differ from one request to the next.
  charsAToken: fc.constantFrom(4, 4, 4, 4, 1),
  hasTools: fc.constantFrom(true, true, true, false),
  does: fc.constantFrom("goes on", "goes on", "goes on", "goes on", "adds a word", "retries", "rewinds", "masks"),
  spaces: fc.constantFrom(0, 0, 0, 0, 1),
});

test.each(SPECS)("under %s a request that is read on from the last one goes out as one that is read afresh", (spec) =>
  fc.assert(
    fc.asyncProperty(fc.nat(2), fc.array(turns, { minLength: 10, maxLength: 14 }), async (markers, all) => {
      const messages = [{ role: "user", content: [text("Täsk")] }];
      const result = (id, content) => ({ role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] });
      let earlier = null;
      for (const [step, { charsAToken, hasTools, does, spaces }] of all.entries()) {
        const request = { ...requestOf(messages, markers), ...(markers === 0 && { messages }) };
        const json = JSON.stringify({ ...request, tools: hasTools ? request.tools : [] }, null, spaces);
        const split = splitBody(Buffer.from(json), anthropic, 100, () => earlier?.split);
        const history = readHistory(anthropic, split.body, MODEL, earlier?.history);
        earlier = { split, history };
        expect(history).toEqual(readHistory(anthropic, JSON.parse(json), MODEL));
        const [quick, plain] = [
          await editedFrom(spec, history, charsAToken),
          await edited(spec, JSON.parse(json), charsAToken),
        ];
        expect(writeBody(quick.body, anthropic).toString()).toBe(JSON.stringify(plain.body));
        expect(quick.sent).toEqual(plain.sent);

        const id = `call-${step}`;
        const reply = {
          role: "assistant",
          content: [text(`Step ${step}`), { type: "tool_use", id, name: "read", input: {} }],
        };
        if (does === "goes on") messages.push(reply, result(id, `${id} ${'"wörd" '.repeat(40 + step)}`));
        if (does === "adds a word") messages.push({ role: "user", content: [text("And then?")] });
        if (does === "rewinds" && messages.length > 4) messages.splice(-2);
        const old = messages[2]?.content[0].tool_use_id;
        if (does === "masks" && old) messages[2] = result(old, `Cleared at ${step}.`);
      }
    }),
    { seed: 1, numRuns: 8 },
  ),
);

test.each([
  ["chat/completions", { tool_choice: "auto", response_format: { type: "text" } }, false],
  ["chat/completions", { tool_choice: "required" }, true],
  ["chat/completions", { response_format: { type: "json_object" } }, true],
  ["messages", { tool_choice: { type: "auto" }, output_config: { effort: "high" } }, false],
  ["messages", { tool_choice: { type: "any" } }, true],
  ["responses", { tool_choice: "auto", text: { verbosity: "low" } }, false],
  ["responses", { text: { format: { type: "json_schema" } } }, true],
  ["responses", { input: [{ type: "compaction_trigger" }] }, true],
  ["responses/compact", {}, true],
  ["models/m:generateContent", { generationConfig: { temperature: 1 } }, false],
  ["models/m:generateContent", { generation_config: { response_mime_type: "application/json" } }, true],
  ["models/m:generateContent", { toolConfig: { functionCallingConfig: { mode: "ANY" } } }, true],
])("a request to %s with %j rules out plain words: %s", (endpoint, body, isForced) => {
  expect(DIALECTS.find(({ calls }) => calls.test(endpoint)).isForced(body)).toBe(isForced);
});
