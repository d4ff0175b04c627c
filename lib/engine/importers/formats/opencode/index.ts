import { type CallFacts, type Draft, ThreadBuilder } from "@/lib/engine/trace/builder";
import type { Thread } from "@/lib/engine/trace/types";
import { contentBlocks, joinText } from "../../dialects/shared";
import { type Fields, fields, fieldsIn, isFields, jsonText, latency, text, time } from "../../fields";
import { type Reading, runFormat } from "../../format";
import { compactorThread, tailFrom } from "../agent-log";
import { home } from "./home";
import { callIdOf, inputBlocks, isFlat, replyBlocks, resultOf, stepsOf, userPartBlocks } from "./messages";
import { opencodeFacts, sessionTotal } from "./usage";

/** What opencode sends in place of a pruned result. */
const PRUNED = "[Old tool result content cleared]";
const UNLOGGED = "opencode does not log the call that writes a session's title, so the totals leave it out.";
/** A flat export states no version. */
const FLAT_VERSION = "2.0.0";

const isExport = ({ info, messages }: Fields) => Array.isArray(messages) && !!text(fields(info).id)?.startsWith("ses_");

export const opencode = { ...runFormat("opencode", "opencode", isExport, readSession), home };

const createdAt = (holder: Fields) => time(fields(holder.time).created);

function readSession(exported: Fields): Reading {
  const about = fields(exported.info);
  const messages = fieldsIn(exported.messages);
  const version = messages.some(isFlat) ? FLAT_VERSION : about.version;
  const [title, partOf] = [text(about.title), text(about.parentID)];
  const builder = partOf ? new ThreadBuilder("subagent", text(about.agent) ?? "subagent") : new ThreadBuilder();
  const session = new Session(builder, version);
  for (const message of messages) session.read(message);

  // A fork's copies have new ids and their old times.
  const inherited = messages.filter(
    (message) => (createdAt(fields(message.info ?? message)) ?? Infinity) < (createdAt(about) ?? 0),
  );
  return {
    threads: [builder.thread, ...session.compactors],
    title,
    sessionId: text(about.id),
    project: text(about.directory ?? fields(about.location).directory),
    ...(partOf ? { partOf } : { warnings: [UNLOGGED] }),
    ...(inherited.length > 0 && { forked: true }),
    ...sessionTotal(about, about.fork ? inherited : [], version),
  };
}

interface Compaction {
  automatic: boolean;
  /** The first message that stays in the prompt. */
  tailId: unknown;
}

class Session {
  readonly compactors: Thread[] = [];
  private readonly firstBlocks = new Map<unknown, number>();
  private prunes: { at: number; ref: string }[] = [];
  private requested: Compaction = { automatic: true, tailId: null };
  private model: string | null = null;

  constructor(
    private readonly builder: ThreadBuilder,
    private readonly version: unknown,
  ) {}

  read(message: Fields): void {
    const info = isFlat(message) ? message : fields(message.info);
    if (text(info.id)) this.firstBlocks.set(info.id, this.builder.nextId);
    if (isFlat(message)) this.readFlat(message);
    else this.readParts(info, fieldsIn(message.parts));
  }

  private readFlat(message: Fields): void {
    const model = text(fields(message.model).id);
    if (message.type !== "compaction") this.model = model ?? this.model;
    const facts = opencodeFacts(message, message, model ?? this.model, this.version);
    if (message.type === "compaction") {
      const { keepID, recent } = fields(message.metadata);
      const summary = [message.summary, recent ?? message.recent].map(jsonText).filter(Boolean).join("\n\n");
      const compaction = { automatic: message.reason !== "manual", tailId: keepID };
      const reply = contentBlocks(message.summary, "text");
      this.compact(compaction, facts, reply, message.status === "completed" ? summary : null);
    } else if (message.type === "assistant" || isFields(message.tokens)) {
      const timed = { ...facts, ...latency(facts.at, time(fields(message.time).streamed)) };
      this.step(fieldsIn(message.content), timed, facts.usage !== null || (!message.error && !!message.finish));
    } else this.builder.add(inputBlocks(message));
  }

  private readParts(info: Fields, parts: Fields[]): void {
    if (info.role === "user") {
      this.builder.add(parts.flatMap(userPartBlocks));
      const request = parts.find((part) => part.type === "compaction");
      this.requested = { automatic: request?.auto !== false, tailId: request?.tail_start_id };
      return;
    }
    // A pruned result keeps its text in the export, and gains the time from which it was no longer sent.
    const now = createdAt(info) ?? 0;
    const due = this.prunes.filter(({ at }) => at <= now).map(({ ref }) => ref);
    if (due.length > 0) this.builder.prune(true, due, PRUNED);
    this.prunes = this.prunes.filter(({ at }) => at > now);

    const steps = stepsOf(parts);
    for (const step of steps) {
      const finish = step.find((part) => part.type === "step-finish");
      // The message repeats the usage of its last finished step, and is the only source where there is none.
      const facts = opencodeFacts(info, finish ?? (steps.length === 1 ? info : {}), text(info.modelID), this.version);
      if (info.summary === true) {
        const summary = joinText(step.filter((part) => part.type === "text"));
        const reply = step.flatMap((part) => replyBlocks(part, facts));
        this.compact(this.requested, facts, reply, summary && !info.error ? summary : null);
      } else this.step(step, facts, finish !== undefined || facts.usage !== null);
    }
  }

  private step(parts: Fields[], facts: CallFacts, isCall: boolean): void {
    const reply = parts.flatMap((part) => replyBlocks(part, facts));
    if (isCall) this.builder.call(facts, reply);
    else if (reply.some((draft) => draft.kind !== "reasoning")) this.builder.add(reply);
    for (const tool of parts.filter((part) => part.type === "tool")) {
      this.builder.add(resultOf(tool));
      const [at, ref] = [time(fields(fields(tool.state).time).compacted), callIdOf(tool)];
      if (at !== null && ref !== null) this.prunes.push({ at, ref });
    }
  }

  /** A compaction that failed has no summary, and is billed all the same. */
  private compact({ automatic, tailId }: Compaction, facts: CallFacts, reply: Draft[], summary: string | null): void {
    const kept = tailFrom(this.firstBlocks.get(tailId));
    if (facts.usage) this.compactors.push(compactorThread(this.builder, facts, reply, kept));
    if (summary !== null) this.builder.compact(automatic, [{ kind: "summary", text: summary }], kept);
  }
}
