import type { Draft } from "@/lib/engine/trace/builder";
import { isEventFile } from "../../archives/event-folders";
import { chatReplyBlocks } from "../../dialects/openai-chat";
import {
  chatMessageIn,
  contentBlocks,
  harnessBlocks,
  injected,
  listedTools,
  resultBlocks,
} from "../../dialects/shared";
import { ImportError } from "../../error";
import { amount, count, type Fields, fields, fieldsIn, jsonText, list, text } from "../../fields";
import type { Format, Reading } from "../../format";
import { billedCalls, responseKey, responseOf } from "./calls";
import { home } from "./home";
import { EventLog, unbilledWarnings } from "./log";
import { accumulatedTotal } from "./metrics";
import { isBaseState, isSdkEvent, readSdkEvents } from "./sdk";

/** OpenHands cuts the middle out of a longer result before it sends it. */
const DEFAULT_MAX_CHARS = 30_000;

const isRun = (record: Fields) => "instance_id" in record && Array.isArray(record.history) && "metrics" in record;
const isEvent = (record: Fields) =>
  typeof record.id === "number" && "source" in record && typeof (record.action ?? record.observation) === "string";

export const openhands: Format = {
  id: "openhands",
  label: "OpenHands",
  home,
  detect: (value) => [isRun, isEvent, isSdkEvent, isBaseState].some((matches) => matches(fields(value))),
  read(records, fileName) {
    const readings: Reading[] = [];
    const loose: Fields[] = [];
    for (const value of records) {
      const record = fields(value);
      if (isRun(record)) readings.push(readRun(record));
      else loose.push(record);
    }
    const events = eachOnce(loose.filter(isEvent));
    const sdkEvents = eachOnce(loose.filter(isSdkEvent));
    if (loose.length === 1 && isEventFile(fileName))
      throw new ImportError("malformed", "This is one event of an OpenHands conversation. Give its whole folder.");
    const state = loose.find(isBaseState) ?? {};
    const saved = { ...readRun({ history: events }), sessionId: text(events[0]?.timestamp) };
    return [...readings, saved, readSdkEvents(sdkEvents, state)];
  },
};

/** The older layout keeps each event in a cache too, and its files' names do not sort as their numbers do. */
function eachOnce(events: Fields[]): Fields[] {
  const keyed = new Map(events.map((event) => [event.id == null ? event : `${event.id} ${event.timestamp}`, event]));
  const once = [...keyed.values()];
  const isNumbered = new Set(once.flatMap(({ id }) => amount(id) ?? [])).size === once.length;
  return isNumbered ? once.sort((a, b) => Number(a.id) - Number(b.id)) : once;
}

function readRun(run: Fields): Reading {
  const events = fieldsIn(run.history);
  if (events.some(isSdkEvent)) {
    const stats = { usage_to_metrics: { agent: run.metrics } };
    return { ...readSdkEvents(events, { stats }), sessionId: null, ...taskOf(run) };
  }
  const maxChars = count(fields(fields(run.metadata).llm_config), "max_message_chars") || DEFAULT_MAX_CHARS;
  const { billed, positions, rows } = billedCalls(events, fields(run.metrics));
  const log = new EventLog();
  const { builder } = log;
  let next = 0;
  let unbilled = 0;
  /** The next billed call, if no event holds its response: it wrote a message, a summary, or nothing usable. */
  const takeUnclaimed = () => (billed[next]?.claimed === false ? billed[next++]?.facts : undefined);
  /** A condenser with a model of its own has its calls listed after all of the agent's. */
  const takeLate = (event: Fields) => {
    const summaries = events.filter((other) => other.action === "condensation" && fields(other.args).summary);
    const index = billed.length - summaries.length + summaries.indexOf(event);
    const isLate = index >= next && billed.slice(index).every(({ claimed }) => !claimed);
    return isLate ? billed.splice(index, 1)[0]?.facts : undefined;
  };

  for (const event of events) {
    const args = fields(event.args);
    const position = positions.get(responseKey(event));
    if (position !== undefined) {
      const facts = position >= next ? billed[position]?.facts : undefined;
      if (facts) {
        for (const skipped of billed.slice(next, position)) builder.call(skipped.facts);
        builder.call(facts, chatReplyBlocks(chatMessageIn(responseOf(event)), facts));
        next = position + 1;
      }
    } else if (event.action === "message" && event.source === "agent") {
      const facts = takeUnclaimed();
      const reply = contentBlocks(args.content, "text");
      if (facts) builder.call(facts, reply);
      else builder.add(reply);
      unbilled += Number(!facts);
    } else if (event.action === "condensation") {
      const writer = args.summary ? (takeUnclaimed() ?? takeLate(event)) : undefined;
      log.condense(forgetter(args), text(args.summary), writer ? [writer] : []);
    } else builder.add(inputBlocks(event, maxChars));
    log.close(event.id);
  }
  for (const { facts } of billed.slice(next)) builder.call(facts);
  const totals = fields(run.metrics ?? events.findLast((event) => event.llm_metrics)?.llm_metrics);
  return {
    threads: log.threads,
    ...taskOf(run),
    ...accumulatedTotal([totals], rows),
    warnings: unbilledWarnings(unbilled),
  };
}

function taskOf(run: Fields): Pick<Reading, "title" | "taskId" | "outcome"> {
  const { resolved } = fields(run.report ?? fields(run.test_result).report);
  const taskId = text(run.instance_id);
  return { title: taskId, taskId, outcome: typeof resolved === "boolean" ? Number(resolved) : null };
}

function forgetter(args: Fields): (eventId: unknown) => boolean {
  const named = new Set(list(args.forgotten_event_ids));
  const [from, to] = [amount(args.forgotten_events_start_id), amount(args.forgotten_events_end_id)];
  return (id) => named.has(id) || (typeof id === "number" && from !== null && to !== null && id >= from && id <= to);
}

function inputBlocks(event: Fields, maxChars: number): Draft[] {
  const [args, extras] = [fields(event.args), fields(event.extras)];
  if (event.action === "system") return [...listedTools(list(args.tools)), ...contentBlocks(args.content, "system")];

  if (event.action === "message")
    return contentBlocks([args.content, ...list(args.image_urls).map((url) => ({ type: "image", url }))], "user");
  if (event.observation === "recall") {
    const knowledge = list(extras.microagent_knowledge).map((entry) => fields(entry).content);
    return harnessBlocks([extras.repo_instructions, ...knowledge]);
  }
  if (!event.observation) return [];
  const whole = jsonText(event.content) + jsonText(fields(extras.metadata).suffix);
  const body =
    whole.length > maxChars ? `${whole.slice(0, maxChars / 2)}\n…\n${whole.slice(-Math.ceil(maxChars / 2))}` : whole;
  if (event.tool_call_metadata) return resultBlocks(body, fields(event.tool_call_metadata).tool_call_id);
  return body ? [injected(body.toWellFormed())] : [];
}
