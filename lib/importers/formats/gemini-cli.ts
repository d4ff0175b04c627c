import { type Draft, ThreadBuilder } from "@/lib/trace/builder";
import type { Usage } from "@/lib/trace/usage";
import { geminiBlocks, geminiFacts } from "../dialects/gemini";
import { parts, sealedReasoning, toolCall } from "../dialects/shared";
import { count, type Fields, fields, isFields, jsonText, list, text, time } from "../fields";
import type { Format, Reading } from "../format";
import { addCall } from "./agent-log";

interface Session {
  header: Fields;
  /** Messages by id and rewinds by themselves. A message that is written again keeps its first place. */
  entries: Map<unknown, Fields>;
}

const isHeader = (record: Fields) => typeof record.sessionId === "string" && typeof record.projectHash === "string";

export const geminiCli: Format = {
  id: "gemini-cli",
  label: "Gemini CLI",
  detect: (value) => isHeader(fields(value)),
  read(records) {
    const sessions = new Map<unknown, Session>();
    let session: Session | undefined;
    for (const value of records) {
      const record = fields(value);
      if (isHeader(record)) {
        session = sessions.get(record.sessionId) ?? { header: record, entries: new Map() };
        sessions.set(record.sessionId, session);
      }
      for (const entry of [record, ...list(record.messages ?? fields(record.$set).messages).map(fields)]) {
        const key = text(entry.id) ?? entry;
        const earlier = session?.entries.get(key);
        session?.entries.set(key, { ...earlier, ...entry, tokens: entry.tokens ?? earlier?.tokens });
      }
    }
    return Array.from(sessions.values(), readSession);
  },
};

function readSession({ header, entries }: Session): Reading {
  const builder =
    header.kind === "subagent" ? new ThreadBuilder("subagent", "subagent") : new ThreadBuilder("main", "main");
  const logsUsage = [...entries.values()].some((entry) => usageOf(entry));
  const firstBlocks = new Map<unknown, number>();
  const answered = new Set<unknown>();
  // A reply is stamped when it ends, so its request went out at the time of whatever came before it.
  let sentAt: number | null = null;

  for (const entry of entries.values()) {
    firstBlocks.set(entry.id, builder.nextId);
    const calls = list(entry.toolCalls).map(fields);
    if (entry.$rewindTo !== undefined) builder.rewind(firstBlocks.get(entry.$rewindTo) ?? 0);
    if (entry.type === "user") {
      const isCopy = ({ functionResponse }: Fields) => isFields(functionResponse) && answered.has(functionResponse.id);
      builder.add(
        geminiBlocks(
          partsOf(entry.content).filter((part) => !isCopy(part)),
          "user",
        ),
      );
    } else if (entry.type === "gemini" || entry.tokens) {
      const usage = usageOf(entry);
      const reply = replyBlocks(entry, calls, usage);
      const at = sentAt ?? time(entry.timestamp);
      if (!usage && logsUsage) builder.add(reply);
      else addCall(builder, { id: text(entry.id), model: text(entry.model), at, usage, loggedCostUsd: null }, reply);
      builder.add(calls.flatMap(resultOf));
      for (const call of calls) if (call.result) answered.add(call.id);
    } else continue;
    sentAt = time(calls.at(-1)?.timestamp) ?? time(entry.timestamp);
  }
  // One session id can head several files, such as a sub-agent's, each with a start of its own.
  const sessionId = text(header.startTime) && `${text(header.sessionId)}@${text(header.startTime)}`;
  return { threads: [builder.thread], sessionId };
}

const partsOf = (content: unknown) => parts(isFields(content) ? [content] : content);

function usageOf(entry: Fields): Usage | null {
  const tokens = fields(entry.tokens);
  const usageMetadata = {
    promptTokenCount: count(tokens, "input"),
    toolUsePromptTokenCount: count(tokens, "tool"),
    cachedContentTokenCount: count(tokens, "cached"),
    candidatesTokenCount: count(tokens, "output"),
    thoughtsTokenCount: count(tokens, "thoughts"),
  };
  return geminiFacts({ usageMetadata }).usage;
}

function replyBlocks(entry: Fields, calls: Fields[], usage: Usage | null): Draft[] {
  const thoughts = list(entry.thoughts).flatMap((thought) => text(fields(thought).description) ?? []);
  const content = geminiBlocks(partsOf(entry.content), "text");
  return [
    ...(thoughts.length > 0 || usage?.reasoning ? [sealedReasoning(thoughts.join("\n"))] : []),
    ...content.filter((draft) => draft.kind === "text" || calls.length === 0),
    ...calls.map((call) => toolCall(call.name, jsonText(call.args), call.id)),
  ];
}

function resultOf(call: Fields): Draft[] {
  const ref = text(call.id) ?? undefined;
  return partsOf(call.result).flatMap((part): Draft[] => {
    const { response } = fields(part.functionResponse);
    if (response !== undefined)
      return [{ kind: "tool-result", text: jsonText(fields(response).output ?? response), ref }];
    return geminiBlocks([part], "user").map((draft) =>
      draft.kind === "image" ? { ...draft, ref } : { kind: "tool-result", text: draft.text, ref },
    );
  });
}
