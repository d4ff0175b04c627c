import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { z } from "zod";

export const SECRET = `sk-ant-${"a1B2".repeat(8)}`;
export const HEADER = "only-in-a-header";

/** Runs a real AI SDK agent of three calls and two tool uses. Returns its six spans in the order they ended. */
export async function runAgent() {
  const memory = new InMemorySpanExporter();
  const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(memory)] });
  provider.register();
  let step = 0;
  const model = new MockLanguageModelV3({
    modelId: "claude-sonnet-4-6",
    async doGenerate() {
      step += 1;
      const call = {
        type: "tool-call",
        toolCallId: `call-${step}`,
        toolName: "read",
        input: `{"path":"file-${step}"}`,
      };
      return {
        content: [step < 3 ? call : { type: "text", text: "The key is in both files." }],
        finishReason: { unified: step < 3 ? "tool-calls" : "stop" },
        usage: {
          inputTokens: { total: step * 1_000, noCache: 0, cacheRead: (step - 1) * 1_000, cacheWrite: 1_000 },
          outputTokens: { total: 100 },
        },
        warnings: [],
      };
    },
  });
  await generateText({
    model,
    system: "Be brief.",
    prompt: "Where is the key?",
    headers: { "x-team": HEADER },
    tools: {
      read: tool({ inputSchema: z.object({ path: z.string() }), execute: ({ path }) => `${path}:\n${SECRET}` }),
    },
    stopWhen: stepCountIs(5),
    experimental_telemetry: { isEnabled: true, tracer: provider.getTracer("ai") },
  });
  await provider.forceFlush();
  // The job queue reports to a registered provider too.
  return memory.getFinishedSpans().filter((span) => span.instrumentationScope.name === "ai");
}
