import { type Draft, ThreadBuilder } from "@/lib/trace/builder";
import type { Call, Thread } from "@/lib/trace/types";
import { promptTokens, type Usage } from "@/lib/trace/usage";
import { anthropicBlocks, anthropicUsage } from "../dialects/anthropic";
import { isRequest, joinText } from "../dialects/shared";
import { amount, type Fields, fields, list, text, time } from "../fields";
import { attachmentBlocks, userBlocks } from "./claude-code-text";

// Version 1.0 logs no trigger. It compacted by itself at a little over 150,000 tokens.
const NEARLY_FULL_TOKENS = 140_000;
const CLEARED_RESULT = "[Old tool result content cleared]";

/** One context of a Claude Code log, read in file order: parent links also branch for parallel tools and progress. */
export class Chain {
  private readonly builder: ThreadBuilder;
  private readonly calls = new Map<string, Call>();
  /** For each record, the id of the first block after it. */
  private readonly marks = new Map<unknown, number>();
  private lastMark = 0;
  private lastRequestId = -1;
  private lastPromptTokens = 0;
  private lastInputAt: number | null = null;
  /** A compaction whose summary is still to come. */
  private boundary: { automatic: boolean } | null = null;
  private newRootId: number | null = null;

  constructor(role: Thread["role"], name: string) {
    this.builder = new ThreadBuilder(role, name);
  }

  get thread(): Thread {
    return this.builder.thread;
  }

  read(record: Fields): void {
    if (record.type === "assistant") this.readReply(record);
    else if (record.type === "user") this.readUser(record);
    else if (record.type === "attachment") this.builder.add(attachmentBlocks(fields(record.attachment)));
    else if (record.type === "system") this.readBoundary(record);

    if (record.type === "user" || record.subtype === "compact_boundary") {
      // A summary is stamped with the time at which it was asked for, before its boundary.
      this.lastInputAt = Math.max(this.lastInputAt ?? 0, time(record.timestamp) ?? 0) || null;
    }
    const isReset = record.subtype === "compact_boundary" || record.isCompactSummary === true;
    if (isReset) this.newRootId = null;
    else if (record.parentUuid === null && record.type !== "assistant") this.newRootId = this.lastMark;
    this.lastMark = this.builder.nextId;
    if (record.uuid) this.marks.set(record.uuid, this.lastMark);
  }

  private readBoundary(record: Fields): void {
    if (record.subtype === "compact_boundary") {
      this.boundary = { automatic: fields(record.compactMetadata).trigger !== "manual" };
    } else if (record.subtype === "microcompact_boundary") {
      const { trigger, compactedToolIds } = fields(record.microcompactMetadata);
      const refs = list(compactedToolIds).flatMap((id) => text(id) ?? []);
      this.builder.prune(trigger !== "manual", refs, CLEARED_RESULT);
    }
  }

  private readUser(record: Fields): void {
    const { content } = fields(record.message);
    if (record.isCompactSummary === true) {
      this.compact(joinText(content));
      return;
    }
    const drafts = userBlocks(content, record.isMeta === true);
    if (drafts.some(isRequest)) {
      if (this.boundary) this.compact("");
      // A request that hangs from a point before the previous request replaces it and all that followed.
      const mark = this.marks.get(record.parentUuid);
      if (mark !== undefined && mark <= this.lastRequestId && drafts[0]?.kind !== "tool-result")
        this.builder.rewind(mark);
      this.lastRequestId = this.builder.nextId;
    }
    this.builder.add(drafts);
  }

  private compact(summary: string): void {
    const block: Draft = { kind: "summary", text: summary };
    this.builder.compact(this.boundary?.automatic ?? this.lastPromptTokens >= NEARLY_FULL_TOKENS, [block]);
    this.boundary = null;
    this.lastRequestId = -1;
  }

  /** A reply is logged as a row for each block, and every row repeats the usage. */
  private readReply(record: Fields): void {
    const message = fields(record.message);
    if (message.model === "<synthetic>") return;
    const id = text(message.id) ?? text(record.requestId);
    const usage = anthropicUsage(message.usage);
    const known = id === null ? undefined : this.calls.get(id);
    const call = known ?? this.startCall(id, record, usage);

    if (usage && usage.output >= (call.usage?.output ?? 0)) {
      const earlier = call.usage;
      // Rows start with the count at the opening of the stream. Only a stop reason or a rise shows the final one.
      const isFinal = message.stop_reason || (earlier && (usage.output > earlier.output || !earlier.outputPartial));
      call.usage = isFinal ? usage : { ...usage, outputPartial: true };
    }
    if (call === this.thread.calls.at(-1)) this.builder.write(anthropicBlocks(message.content, "assistant"));
  }

  private startCall(id: string | null, record: Fields, usage: Usage | null): Call {
    if (this.boundary) this.compact("");
    const tokens = usage ? promptTokens(usage) : this.lastPromptTokens;
    // A record without a parent starts afresh, if the prompt's size bears that out.
    if (this.newRootId !== null && tokens < this.lastPromptTokens) this.builder.clear(this.newRootId);
    const call = this.builder.call({
      id,
      model: text(fields(record.message).model),
      at: this.lastInputAt ?? time(record.timestamp),
      usage: null,
      loggedCostUsd: amount(record.costUSD),
    });
    if (id !== null) this.calls.set(id, call);
    this.lastPromptTokens = tokens;
    this.lastInputAt = null;
    this.newRootId = null;
    return call;
  }
}
