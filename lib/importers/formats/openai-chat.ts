import { ThreadBuilder } from "@/lib/trace/builder";
import { chatFacts, chatInputBlocks, chatReplyBlocks } from "../dialects/openai-chat";
import { parts } from "../dialects/shared";
import { FieldError } from "../error";
import { type Fields, fields, isFields, jsonText, list, text, time } from "../fields";
import type { Format, Reading } from "../format";

const ROLES: unknown[] = ["system", "developer", "user", "assistant", "tool", "function"];

export const openaiChat: Format = {
  id: "openai-chat",
  label: "OpenAI Chat",
  detect: (value) => isHistory(messagesOf(value)) || (isChatMessage(value) && "tool_call_id" in value),
  read(records) {
    const readings: Reading[] = [];
    const loose: Fields[] = [];
    for (const record of records) {
      if (isChatMessage(record)) loose.push(record);
      else if (isHistory(messagesOf(record))) readings.push(readChat(fields(record), messagesOf(record)));
      else if (messagesOf(record).some(isForeign))
        throw new FieldError("this history is not in the OpenAI Chat format");
    }
    return [...readings, readChat({}, loose)];
  },
};

function messagesOf(record: unknown): Fields[] {
  return list(Array.isArray(record) ? record : fields(record).messages).map(fields);
}

function isChatMessage(value: unknown): value is Fields {
  return isFields(value) && ROLES.includes(value.role) && !isForeign(value);
}

/** Other dialects also have roles and content. Reading one as this would lose its tool calls without a word. */
function isForeign(message: Fields): boolean {
  return (
    "parts" in message ||
    /^(function_call|reasoning)/.test(text(message.type) ?? "") ||
    list(message.tool_calls).some((call) => isFields(call) && !("function" in call || "custom" in call)) ||
    parts(message.content).some((part) => /tool|thinking|reasoning/i.test(text(part.type) ?? ""))
  );
}

function isHistory(messages: Fields[]): boolean {
  return messages.some(isChatMessage) && !messages.some(isForeign);
}

function readChat(body: Fields, messages: Fields[]): Reading {
  const builder = new ThreadBuilder("main", "main");
  const tools = list(body.tools ?? body.functions);
  if (tools.length > 0) builder.add([{ kind: "tools", text: jsonText(tools) }]);
  builder.add(chatInputBlocks({ role: "system", content: body.system }, true));

  for (const message of messages) {
    if (message.role === "assistant") {
      const logged = chatFacts(message);
      // A history's own message ids are often counters, which would match across unrelated chats.
      const facts = {
        ...logged,
        id: null,
        model: logged.model ?? text(body.model),
        at: logged.at ?? time(message.timestamp),
      };
      builder.call(facts);
      builder.write(chatReplyBlocks(message, facts));
    } else {
      builder.add(chatInputBlocks(message, builder.thread.calls.length === 0));
    }
  }
  return { threads: [builder.thread] };
}
