import { APICallError, type ModelMessage, wrapLanguageModel } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import type { MiddlewareOptions } from "@/lib/library";
import type { Content, Params } from "@/lib/library/middleware/sdk";
import { fileText } from "../../rig/reader";
import { listening } from "./loop";

const USAGE = {
  inputTokens: { total: 1000, noCache: 600, cacheRead: 400, cacheWrite: 0 },
  outputTokens: { total: 50, text: 50, reasoning: 0 },
};

export const failure = (statusCode: number, responseBody?: string) =>
  new APICallError({ message: `Status ${statusCode}`, url: "", requestBodyValues: {}, statusCode, responseBody });

export function mockModel(say: (params: Params) => string | Content[] = () => "Done.", modelId = "qwen3-coder") {
  return new MockLanguageModelV3({
    modelId,
    async doGenerate(params) {
      const said = say(params);
      const content: Content[] = typeof said === "string" ? [{ type: "text", text: said }] : said;
      return { content, usage: USAGE, finishReason: { unified: "stop", raw: undefined }, warnings: [] };
    },
  });
}

export function mocked(options: MiddlewareOptions, inner = mockModel()) {
  const heard = listening(options);
  const lastSent = () => inner.doGenerateCalls.at(-1) as Params;
  return { ...heard, inner, lastSent, model: wrapLanguageModel({ model: inner, middleware: heard.middleware }) };
}

export const THOUGHT = `${"it seems wise to look at one more of them before going on, ".repeat(20)}so that is settled`;

/** A task, and steps that each think and read a file. */
export function history(steps: number, name = "a"): ModelMessage[] {
  const step = (at: number): ModelMessage[] => {
    const [call, path] = [{ toolCallId: `call-${at}`, toolName: "read" }, `${name}/${at}`];
    return [
      {
        role: "assistant",
        content: [
          { type: "reasoning", text: THOUGHT },
          { type: "tool-call", ...call, input: { path } },
        ],
      },
      { role: "tool", content: [{ type: "tool-result", ...call, output: { type: "text", value: fileText(path) } }] },
    ];
  };
  return [
    { role: "user", content: `Read the files of ${name}.` },
    ...Array.from({ length: steps }, (_, at) => step(at + 1)).flat(),
  ];
}
