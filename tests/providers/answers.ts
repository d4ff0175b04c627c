import type { Responder } from "./server";

export function chatAnswer(message: object = { content: "OK" }, usage?: object) {
  const choices = [{ index: 0, message: { role: "assistant", ...message }, finish_reason: "stop" }];
  return { body: { id: "chat-1", created: 1, model: "served-model", choices, usage } };
}

export function chatToolCall(name: string, json: string) {
  return { id: "call_1", type: "function", function: { name, arguments: json } };
}

export function anthropicAnswer(
  content: object[] = [{ type: "text", text: "OK" }],
  usage: object = { input_tokens: 9, output_tokens: 1 },
) {
  const identity = { id: "msg_1", type: "message", role: "assistant", model: "served-model" };
  return { body: { ...identity, content, stop_reason: "end_turn", usage } };
}

export function responsesAnswer(output: object[] = [], usage: object = { input_tokens: 9, output_tokens: 1 }) {
  return { body: { id: "resp_1", created_at: 1, model: "served-model", output, usage } };
}

export function geminiAnswer(parts: object[] = [{ text: "OK" }], usageMetadata?: object) {
  const candidates = [{ content: { role: "model", parts }, finishReason: "STOP" }];
  return { body: { candidates, usageMetadata, modelVersion: "served-model" } };
}

/** An OpenAI-compatible server that lists `models` and, given a key, refuses any other, quoting it back. */
export function chatServer(models: string[], apiKey?: string): Responder {
  return ({ path, headers }) => {
    if (apiKey && headers.authorization !== `Bearer ${apiKey}`) {
      return { status: 401, body: { error: { message: `Unknown key in "${headers.authorization}"` } } };
    }
    return path.endsWith("/models") ? { body: { data: models.map((id) => ({ id })) } } : chatAnswer();
  };
}
