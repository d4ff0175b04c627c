import { createGoogleGenerativeAI } from "@ai-sdk/google";
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";

// An agent with one tool on each provider's own client. `ask` sends its history and adds the reply to it.

const parameters = { type: "object", properties: { path: { type: "string" } } };
const TASK = { role: "user", content: "Read the files." };

function onMessages(baseURL: string, apiKey: string, streams: boolean) {
  const client = new Anthropic({ baseURL, apiKey, maxRetries: 0 });
  const history = [TASK];
  return {
    history,
    async ask(onText = () => {}) {
      const body = {
        model: "small",
        max_tokens: 100,
        tools: [{ name: "read", input_schema: parameters }],
        messages: history,
      };
      const reply = await (streams
        ? client.messages.stream(body).on("text", onText).finalMessage()
        : client.messages.create(body));
      history.push({ role: "assistant", content: reply.content });
      const { input_tokens, cache_read_input_tokens } = reply.usage;
      const calls = reply.content.filter(({ type }) => type === "tool_use");
      const texts = reply.content.flatMap(({ text }) => text ?? []);
      return {
        reply,
        calls,
        texts,
        prompt: input_tokens + cache_read_input_tokens,
        acts: reply.stop_reason === "tool_use",
      };
    },
    answer: (calls, content: string) =>
      history.push({
        role: "user",
        content: calls.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content })),
      }),
  };
}

function onChat(baseURL: string, apiKey: string, streams: boolean) {
  const { completions } = new OpenAI({ baseURL, apiKey, maxRetries: 0 }).chat;
  const history = [TASK];
  return {
    history,
    async ask(onText = () => {}) {
      const tools = [{ type: "function", function: { name: "read", parameters } }];
      const body = { model: "small", max_tokens: 100, tools, messages: history };
      const reply = await (streams
        ? completions
            .stream({ ...body, stream_options: { include_usage: true } })
            .on("content", onText)
            .finalChatCompletion()
        : completions.create(body));
      const [{ message, finish_reason }] = reply.choices;
      const { role, content, tool_calls } = message;
      history.push({ role, content, tool_calls });
      const texts = content?.split("\n\n").filter(Boolean) ?? [];
      return {
        reply,
        calls: tool_calls ?? [],
        texts,
        prompt: reply.usage.prompt_tokens,
        acts: finish_reason === "tool_calls",
      };
    },
    answer: (calls, content: string) =>
      history.push(...calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content }))),
  };
}

function onResponses(baseURL: string, apiKey: string, streams: boolean) {
  const { responses } = new OpenAI({ baseURL, apiKey, maxRetries: 0 });
  const history = [TASK];
  return {
    history,
    async ask(onText = () => {}) {
      const tools = [{ type: "function", name: "read", parameters }];
      const body = { model: "small", max_output_tokens: 100, store: false, tools, input: history };
      const reply = await (streams
        ? responses.stream(body).on("response.output_text.delta", onText).finalResponse()
        : responses.create(body));
      if (reply.error) throw new Error(reply.error.message);
      history.push(
        ...JSON.parse(JSON.stringify(reply.output, (key, value) => (/^parsed/.test(key) ? undefined : value))),
      );
      const calls = reply.output.filter(({ type }) => type === "function_call");
      const texts = reply.output.flatMap(({ content }) => content?.[0].text ?? []);
      return { reply, calls, texts, prompt: reply.usage.input_tokens, acts: calls.length > 0 };
    },
    answer: (calls, output: string) =>
      history.push(...calls.map(({ call_id }) => ({ type: "function_call_output", call_id, output }))),
  };
}

function onGemini(baseURL: string, apiKey: string, streams: boolean) {
  const model = createGoogleGenerativeAI({ baseURL: `${baseURL}beta`, apiKey })("small");
  const history = [{ role: "user", content: [{ type: "text", text: TASK.content }] }];
  async function streamed(options, onText) {
    const reply = { content: [] };
    for await (const part of (await model.doStream(options)).stream) {
      if (part.type === "text-start") reply.content.push({ type: "text", text: "" });
      if (part.type === "text-delta") reply.content.findLast(({ type }) => type === "text").text += part.delta;
      if (part.type === "text-delta") onText();
      if (part.type === "tool-call") reply.content.push(part);
      if (part.type === "finish") Object.assign(reply, part);
    }
    return reply;
  }
  return {
    history,
    async ask(onText = () => {}) {
      const options = {
        prompt: history,
        maxOutputTokens: 100,
        tools: [{ type: "function", name: "read", inputSchema: parameters }],
      };
      const { content, usage } = await (streams ? streamed(options, onText) : model.doGenerate(options));
      const sentBack = ({ providerMetadata, input, ...part }) => ({
        ...part,
        input: input && JSON.parse(input),
        providerOptions: providerMetadata,
      });
      history.push({ role: "assistant", content: content.map(sentBack) });
      const calls = content.filter(({ type }) => type === "tool-call");
      const texts = content.flatMap(({ text }) => text?.split("\n\n").filter(Boolean) ?? []);
      return { reply: content, calls, texts, prompt: usage.inputTokens.total, acts: calls.length > 0 };
    },
    answer: (calls, value: string) =>
      history.push({
        role: "tool",
        content: calls.map(({ toolCallId, toolName }) => ({
          type: "tool-result",
          toolCallId,
          toolName,
          output: { type: "text", value },
        })),
      }),
  };
}

export const SDK_AGENTS = { Gemini: onGemini, Messages: onMessages, Chat: onChat, Responses: onResponses };
