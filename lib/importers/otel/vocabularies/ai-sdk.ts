import type { CallFacts } from "@/lib/trace/builder";
import type { Usage } from "@/lib/trace/usage";
import { aiSdkBlocks } from "../../dialects/ai-sdk";
import { anthropicUsage } from "../../dialects/anthropic";
import { toolsBlock } from "../../dialects/exchange";
import { chatReplyBlocks } from "../../dialects/openai-chat";
import { amount, count, type Fields, fields, list, text } from "../../fields";
import { firstCount, structured } from "../attributes";
import { promptBlocks, spanUsage, type Vocabulary } from "./vocabulary";

export const aiSdk: Vocabulary = {
  id: "ai-sdk-telemetry",
  label: "AI SDK telemetry",
  kind(attributes) {
    const operation = text(attributes["ai.operationId"]);
    if (operation === null) return null;
    return /\.do(Generate|Stream)$/.test(operation) ? "call" : operation === "ai.toolCall" ? "tool" : "other";
  },
  call(attributes) {
    const metadata = fields(structured(attributes["ai.response.providerMetadata"]));
    const facts: CallFacts = {
      id: text(attributes["ai.response.id"]),
      model: text(attributes["ai.response.model"]) ?? text(attributes["ai.model.id"]),
      at: null,
      // Only Anthropic's own figures say how long a write is kept.
      usage: anthropicUsage(fields(metadata.anthropic).usage) ?? usageOf(attributes, metadata),
      loggedCostUsd: amount(fields(fields(metadata.openrouter).usage).cost),
    };
    const tools = list(structured(attributes["ai.prompt.tools"])).map(structured);
    const messages = list(structured(attributes["ai.prompt.messages"])).map(fields);
    const answer = {
      reasoning: attributes["ai.response.reasoning"],
      content: attributes["ai.response.text"] ?? attributes["ai.response.object"],
      tool_calls: list(structured(attributes["ai.response.toolCalls"]))
        .map(fields)
        .map((call) => ({
          id: call.toolCallId,
          function: { name: call.toolName, arguments: call.input ?? call.args },
        })),
    };
    return {
      facts,
      prompt: [...toolsBlock(tools), ...promptBlocks(messages, aiSdkBlocks)],
      reply: chatReplyBlocks(answer, facts),
    };
  },
};

function usageOf(attributes: Fields, metadata: Fields): Usage | null {
  const usage = (...names: string[]) => firstCount(attributes, ...names.map((name) => `ai.usage.${name}`));
  return spanUsage({
    input: usage("inputTokens", "promptTokens"),
    output: usage("outputTokens", "completionTokens"),
    cacheRead: usage("inputTokenDetails.cacheReadTokens", "cachedInputTokens"),
    cacheWrite:
      usage("inputTokenDetails.cacheWriteTokens") ??
      count(fields(fields(metadata.bedrock).usage), "cacheWriteInputTokens"),
    reasoning: usage("outputTokenDetails.reasoningTokens", "reasoningTokens"),
  });
}
