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

export const SDK_AGENTS = { Messages: onMessages, Chat: onChat, Responses: onResponses };
