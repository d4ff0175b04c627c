import type { CallFacts, Draft } from "@/lib/trace/builder";
import { chatFacts, chatReplyBlocks } from "../dialects/openai-chat";
import { contentBlocks, injected, markInjected, resultBlocks } from "../dialects/shared";
import { amount, count, type Fields, fields, jsonText, list, text, time } from "../fields";
import type { Format, Reading } from "../format";
import { addCall, type Counts, usageReader } from "./agent-log";
import { EventLog, metricCounts } from "./openhands-log";
import { isSdkEvent, readSdkEvents } from "./openhands-sdk";

/** OpenHands cuts the middle out of a longer result before it sends it. */
const DEFAULT_MAX_CHARS = 30_000;

const isRun = (record: Fields) => "instance_id" in record && Array.isArray(record.history) && "metrics" in record;
const isEvent = (record: Fields) =>
  typeof record.id === "number" && "source" in record && typeof (record.action ?? record.observation) === "string";

export const openhands: Format = {
  id: "openhands",
  label: "OpenHands",
  detect: (value) => [isRun, isEvent, isSdkEvent].some((matches) => matches(fields(value))),
  read(records) {
    const readings: Reading[] = [];
    const loose: Fields[] = [];
    for (const value of records) {
      const record = fields(value);
      if (isRun(record)) readings.push(readRun(record));
      else loose.push(record);
    }
    return [...readings, readRun({ history: loose.filter(isEvent) }), readSdkEvents(loose.filter(isSdkEvent))];
  },
};

const responseOf = (event: Fields) => fields(fields(event.tool_call_metadata).model_response);

function readRun(run: Fields): Reading {
  const events = list(run.history).map(fields);
  if (events.some(isSdkEvent)) return { ...readSdkEvents(events), ...taskOf(run) };
  const maxChars = count(fields(fields(run.metadata).llm_config), "max_message_chars") || DEFAULT_MAX_CHARS;
  const { billed, positions } = billedCalls(events, fields(run.metrics));
  const log = new EventLog();
  const { builder } = log;
  let next = 0;
  let unbilled = 0;
  /** The next billed call, if no event holds its response: it wrote a message, a summary, or nothing usable. */
  const takeUnclaimed = () => (billed[next]?.claimed === false ? billed[next++]?.facts : undefined);

  for (const event of events) {
    const args = fields(event.args);
    const position = positions.get(responseOf(event).id);
    if (event.action && position !== undefined) {
      const facts = position >= next ? billed[position]?.facts : undefined;
      if (facts) {
        for (const skipped of billed.slice(next, position)) builder.call(skipped.facts);
        addCall(builder, facts, chatReplyBlocks(fields(fields(list(responseOf(event).choices)[0]).message), facts));
        next = position + 1;
      }
    } else if (event.action === "message" && event.source === "agent") {
      const facts = takeUnclaimed();
      const reply = contentBlocks(args.content, "text");
      if (facts) addCall(builder, facts, reply);
      else builder.add(reply);
      unbilled += Number(!facts);
    } else if (event.action === "condensation") {
      const writer = args.summary ? takeUnclaimed() : undefined;
      log.condense(forgetter(args), text(args.summary), writer ? [writer] : []);
    } else builder.add(inputBlocks(event, maxChars));
    log.close(event.id);
  }
  for (const { facts } of billed.slice(next)) builder.call(facts);
  const warnings = unbilled > 0 ? [`The totals leave out replies that were logged without usage: ${unbilled}.`] : [];
  return { threads: log.threads, ...taskOf(run), warnings };
}

function taskOf(run: Fields): Pick<Reading, "title" | "taskId" | "outcome"> {
  const { resolved } = fields(run.report ?? fields(run.test_result).report);
  const taskId = text(run.instance_id);
  return { title: taskId, taskId, outcome: typeof resolved === "boolean" ? Number(resolved) : null };
}

/** Every call in order: from the run's metrics, or else from the responses, which several events can repeat. */
function billedCalls(events: Fields[], metrics: Fields) {
  const actions = events.filter((event) => event.action && text(responseOf(event).id));
  const responses = new Map(actions.map((event) => [responseOf(event).id, responseOf(event)]));
  const entries = list(metrics.token_usages).map(fields);
  const rows = (entries.length > 0 ? entries : Array.from(responses.keys(), (id): Fields => ({ response_id: id }))).map(
    (entry) => {
      const response = responses.get(entry.response_id);
      const raw = responseCounts(fields(response?.usage));
      return {
        entry,
        response,
        counts: entries.length > 0 ? { ...metricCounts(entry), reasoning: raw.reasoning } : raw,
      };
    },
  );
  const usageOf = usageReader(rows.map(({ counts }) => counts));
  const costs = list(metrics.costs).map(fields);
  const billed = rows.map(({ entry, response, counts }, index) => {
    const logged = chatFacts({ ...response, usage: null });
    const cost = costs.length === rows.length ? costs[index] : { cost: index === 0 ? metrics.accumulated_cost : null };
    const facts: CallFacts = {
      id: text(entry.response_id),
      model: text(entry.model) ?? logged.model,
      at: logged.at ?? time(cost?.timestamp),
      usage: usageOf(counts),
      loggedCostUsd: amount(cost?.cost),
    };
    return { facts, claimed: response !== undefined };
  });
  const positions = new Map(rows.flatMap(({ response }, index) => (response ? [[response.id, index] as const] : [])));
  return { billed, positions };
}

function responseCounts(usage: Fields): Counts {
  return {
    ...metricCounts(usage),
    cacheRead: count(fields(usage.prompt_tokens_details), "cached_tokens") ?? count(usage, "cache_read_input_tokens"),
    cacheWrite: count(usage, "cache_creation_input_tokens"),
    reasoning: count(fields(usage.completion_tokens_details), "reasoning_tokens"),
  };
}

function forgetter(args: Fields): (eventId: unknown) => boolean {
  const named = new Set(list(args.forgotten_event_ids));
  const [from, to] = [amount(args.forgotten_events_start_id), amount(args.forgotten_events_end_id)];
  return (id) => named.has(id) || (typeof id === "number" && from !== null && to !== null && id >= from && id <= to);
}

function inputBlocks(event: Fields, maxChars: number): Draft[] {
  const [args, extras] = [fields(event.args), fields(event.extras)];
  if (event.action === "system") {
    const tools: Draft[] = list(args.tools).length > 0 ? [{ kind: "tools", text: jsonText(args.tools) }] : [];
    return [...tools, ...contentBlocks(args.content, "system")];
  }
  if (event.action === "message")
    return contentBlocks([args.content, ...list(args.image_urls).map(() => ({ type: "image" }))], "user");
  if (event.observation === "recall") {
    const knowledge = list(extras.microagent_knowledge).map((entry) => fields(entry).content);
    return markInjected(contentBlocks([extras.repo_instructions, ...knowledge], "user"), () => true);
  }
  if (!event.observation) return [];
  const whole = jsonText(event.content) + jsonText(fields(extras.metadata).suffix);
  const body =
    whole.length > maxChars ? `${whole.slice(0, maxChars / 2)}\n…\n${whole.slice(-Math.ceil(maxChars / 2))}` : whole;
  if (event.tool_call_metadata) return resultBlocks(body, fields(event.tool_call_metadata).tool_call_id);
  return body ? [injected(body.toWellFormed())] : [];
}
