import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { type MiddlewareError, type MiddlewareOptions, strategyMiddleware, type Trace } from "@/lib/library";
import { startProvider } from "../../rig/provider/server";
import { fileText, readingModel } from "../../rig/reader";

const at = (url: string, path: string) => ({ baseURL: `${url}/${path}`, apiKey: "dummy" });

/** Each with the options that have it reason, and send its signed reasoning back. */
export const APIS = {
  anthropic: {
    model: (url: string) => createAnthropic(at(url, "v1"))("claude-sonnet-4-6"),
    options: { anthropic: { thinking: { type: "adaptive" } } },
  },
  responses: {
    model: (url: string) => createOpenAI(at(url, "v1"))("gpt-6.3-astra"),
    options: { openai: { store: false } },
  },
  chat: { model: (url: string) => createOpenAI(at(url, "v1")).chat("gpt-5.4"), options: {} },
  gemini: { model: (url: string) => createGoogleGenerativeAI(at(url, "v1beta"))("gemini-3.5-flash"), options: {} },
};

export const tools = {
  read: tool({ inputSchema: z.object({ path: z.string() }), execute: async ({ path }) => fileText(path) }),
};

/** A middleware that keeps what it hands out. */
export function listening(options: MiddlewareOptions) {
  const [traces, errors] = [[] as Trace[], [] as MiddlewareError[]];
  const middleware = strategyMiddleware({
    onTrace: (trace) => traces.push(trace),
    onError: (error) => errors.push(error),
    ...options,
  });
  return { middleware, traces, errors };
}

/** A real provider's model behind the middleware, and the scripted provider behind that. */
export async function wrapped(api: keyof typeof APIS, options: MiddlewareOptions, reply = readingModel()) {
  const provider = await startProvider({ reply });
  onTestFinished(provider.close);
  const heard = listening(options);
  const model = wrapLanguageModel({ model: APIS[api].model(provider.url), middleware: heard.middleware });

  async function run(prompt: string, { stream = false, turnweigh = {} } = {}) {
    const providerOptions = { ...APIS[api].options, turnweigh };
    const call = {
      model,
      tools,
      system: "You read files.",
      prompt,
      providerOptions,
      stopWhen: stepCountIs(30),
      maxRetries: 0,
    };
    const result = stream ? streamText(call) : await generateText(call);
    return { text: await result.text, steps: await result.steps, usage: await result.totalUsage };
  }
  return { ...provider, ...heard, run };
}
