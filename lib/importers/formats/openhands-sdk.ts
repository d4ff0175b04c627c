import type { CallFacts, Draft } from "@/lib/trace/builder";
import { chatReplyBlocks } from "../dialects/openai-chat";
import { contentBlocks, markInjected, resultBlocks, toolCall } from "../dialects/shared";
import { FieldError } from "../error";
import { amount, type Fields, fields, jsonText, list, text, time } from "../fields";
import type { Reading } from "../format";
import { type Counts, usageReader } from "./agent-log";
import { EventLog, metricCounts } from "./openhands-log";

const KINDS =
  /^(SystemPromptEvent|MessageEvent|ActionEvent|ObservationEvent|AgentErrorEvent|UserRejectObservation|Condensation|ConversationStateUpdateEvent)$/;

export const isSdkEvent = (event: Fields) => KINDS.test(text(event.kind) ?? "") && "source" in event;

export function readSdkEvents(events: Fields[]): Reading {
  if (events.length === 1)
    throw new FieldError("this is one event of an OpenHands conversation. Join the folder's events into one file");
  const log = new EventLog();
  const { builder } = log;
  const billed = billedCalls(events);
  const [waiting, writers]: [CallFacts[], CallFacts[]] = [[], []];
  let responseId: string | null = null;

  for (const event of events) {
    for (const { purpose, facts } of billed.get(event) ?? []) (purpose === "condenser" ? writers : waiting).push(facts);
    if (event.kind === "ActionEvent" || (event.kind === "MessageEvent" && event.source === "agent")) {
      const id = text(event.llm_response_id);
      if (id === null || id !== responseId) {
        // The counters move just before the reply that they count. Earlier moves are calls that left no reply.
        const facts = waiting.pop() ?? { model: null, at: time(event.timestamp), usage: null, loggedCostUsd: null };
        for (const unanswered of waiting.splice(0)) builder.call(unanswered);
        builder.call({ ...facts, id });
      }
      responseId = id;
      builder.write(replyBlocks(event, builder.thread.calls.at(-1)?.model ?? null));
    } else if (event.kind === "Condensation") {
      const forgotten = new Set(list(event.forgotten_event_ids));
      log.condense((id) => forgotten.has(id), text(event.summary), writers.splice(0));
    } else builder.add(inputBlocks(event));
    log.close(event.id);
  }
  for (const facts of [...waiting, ...writers]) builder.call(facts);
  return { threads: log.threads };
}

/** The calls that each `stats` event reveals: what its running totals gained since the one before. */
function billedCalls(events: Fields[]): Map<Fields, { purpose: string; facts: CallFacts }[]> {
  const totals = new Map<string, Counts & { costUsd: number }>();
  const gains = events.map((event) =>
    Object.entries(fields(fields(event.value).usage_to_metrics)).flatMap(([purpose, value]) => {
      const metrics = fields(value);
      const now = {
        ...metricCounts(fields(metrics.accumulated_token_usage)),
        costUsd: amount(metrics.accumulated_cost) ?? 0,
      };
      const before = totals.get(purpose);
      totals.set(purpose, now);
      const gain = (key: keyof typeof now) => Math.max(0, (now[key] ?? 0) - (before?.[key] ?? 0));
      const counts = {
        prompt: gain("prompt"),
        output: gain("output"),
        cacheRead: gain("cacheRead"),
        cacheWrite: gain("cacheWrite"),
        reasoning: gain("reasoning"),
      };
      return counts.prompt > 0 ? [{ purpose, counts, model: text(metrics.model_name), costUsd: gain("costUsd") }] : [];
    }),
  );
  const usageOf = usageReader(gains.flat().map(({ counts }) => counts));
  return new Map(
    events.map((event, index) => [
      event,
      (gains[index] ?? []).map(({ purpose, counts, model, costUsd }) => ({
        purpose,
        facts: { id: null, model, at: time(event.timestamp), usage: usageOf(counts), loggedCostUsd: costUsd },
      })),
    ]),
  );
}

function replyBlocks(event: Fields, model: string | null): Draft[] {
  const facts = { model, usage: null };
  if (event.kind === "MessageEvent") return chatReplyBlocks(fields(event.llm_message), facts);
  const call = fields(event.tool_call);
  return [
    ...chatReplyBlocks({ reasoning: event.reasoning_content, content: event.thought }, facts),
    toolCall(event.tool_name, jsonText(fields(call.function ?? call).arguments), event.tool_call_id),
  ];
}

function inputBlocks(event: Fields): Draft[] {
  if (event.kind === "SystemPromptEvent") {
    const tools: Draft[] = list(event.tools).length > 0 ? [{ kind: "tools", text: jsonText(event.tools) }] : [];
    return [...tools, ...contentBlocks([event.system_prompt, event.dynamic_context], "system")];
  }
  if (event.kind === "MessageEvent")
    return [
      ...markInjected(contentBlocks(fields(event.llm_message).content, "user"), () => event.source !== "user"),
      ...markInjected(contentBlocks(event.extended_content, "user"), () => true),
    ];
  if (!event.tool_call_id) return [];
  const { observation, error, rejection_reason } = event;
  return resultBlocks(fields(observation).content ?? observation ?? error ?? rejection_reason, event.tool_call_id);
}
