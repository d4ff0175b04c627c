import { createHash } from "node:crypto";
import { type Draft, ThreadBuilder } from "@/lib/trace/builder";
import { promptTokens, type Usage } from "@/lib/trace/usage";
import { isModelItem, responsesBlocks, responsesUsage } from "../dialects/openai-responses";
import { isRequest, markInjected } from "../dialects/shared";
import { count, type Fields, fields, isFields, list, text, time } from "../fields";
import type { Format, Reading } from "../format";
import { compactHistory, rollBack } from "./codex-history";

const HARNESS_TEXT =
  /^\s*(# AGENTS\.md instructions|<\/?(environment_context|user_instructions|subagent_notification|turn_aborted|user_shell_command|user_action|skill|image)\b)/;
// Codex compacts by itself at about nine tenths of the window, and logs no trigger.
const NEARLY_FULL = 0.75;

export const codex: Format = {
  id: "codex",
  label: "Codex",
  detect(value) {
    const { type, payload } = fields(value);
    return isFields(payload) && ["session_meta", "response_item", "turn_context", "event_msg"].some((t) => t === type);
  },
  read(records) {
    const rollout = new Rollout();
    for (const record of records) rollout.read(fields(record));
    return [rollout.finish()];
  },
};

function itemBlocks(item: Fields): Draft[] {
  return markInjected(responsesBlocks(item), (body) => HARNESS_TEXT.test(body));
}

/** A run of items that the model wrote, and the token count that belongs to it. */
interface Reply {
  drafts: Draft[];
  model: string | null;
  at: number | null;
  /** What sets the call apart from any other, in values that a fork copies unchanged. */
  origin: unknown[];
  usage: Usage | null;
}

/**
 * A token count comes before a reply's tool outputs in some versions and after them in others, and never comes for
 * an aborted reply. So counts are matched to replies first, and the thread is built afterwards.
 */
class Rollout {
  private readonly steps: ((builder: ThreadBuilder) => void)[] = [];
  private meta: Fields | null = null;
  private rootSessionId: string | null = null;
  private turn: Fields = {};
  private windowTokens: number | null = null;
  private total = "";
  private reply: Reply | null = null;
  private isReplyOpen = false;
  /** Some early versions log a count before the reply that it is for. Unknown until the first count. */
  private countsLead: boolean | null = null;
  private lastPromptTokens = 0;
  private lastInputAt: number | null = null;
  private isMidTurn = false;

  read(record: Fields): void {
    const payload = fields(record.payload);
    const at = time(record.timestamp);
    if (record.type === "session_meta") {
      // A fork's own header comes first, and its ancestors' follow.
      this.meta ??= payload;
      this.rootSessionId = text(payload.forked_from_id ?? payload.id);
    } else if (record.type === "turn_context") this.turn = payload;
    else if (record.type === "response_item") this.readItem(payload, at);
    else if (record.type === "compacted") this.readCompaction(payload, at);
    else if (payload.type === "token_count") this.readCount(fields(payload.info), at);
    else if (payload.type === "thread_rolled_back") {
      const turns = count(payload, "num_turns") ?? 0;
      this.steps.push((builder) => rollBack(builder, turns));
    }
  }

  finish(): Reading {
    const meta = this.meta ?? {};
    const isSubagent = "subagent" in fields(meta.source);
    const builder = new ThreadBuilder(isSubagent ? "subagent" : "main", isSubagent ? "sub-agent" : "main");
    const instructions = text(fields(meta.base_instructions).text);
    if (instructions) builder.add([{ kind: "system", text: instructions }]);
    for (const step of this.steps) step(builder);
    return {
      threads: [{ ...builder.thread, windowTokens: this.windowTokens }],
      sessionId: text(meta.id),
      ...(text(meta.forked_from_id) && { forked: true }),
      project: text(meta.cwd),
      branch: text(fields(meta.git).branch),
    };
  }

  private readItem(item: Fields, at: number | null): void {
    const drafts = itemBlocks(item);
    if (isModelItem(item)) {
      const reply = this.isReplyOpen && this.reply ? this.reply : this.startReply(at);
      for (const draft of drafts) reply.drafts.push(draft);
      this.isMidTurn = item.role !== "assistant";
    } else if (drafts.length > 0) {
      this.steps.push((builder) => builder.add(drafts));
      this.isReplyOpen = false;
      this.lastInputAt = at;
      if (drafts.some(isRequest)) this.isMidTurn = false;
    }
  }

  private startReply(at: number | null): Reply {
    const reply: Reply = {
      drafts: [],
      model: text(this.turn.model),
      at: this.lastInputAt ?? at,
      origin: [this.rootSessionId, text(this.turn.turn_id)],
      usage: null,
    };
    this.steps.push((builder) => {
      // Where calls are counted, a reply without a count was aborted: it stays in the history, and is no call.
      if (reply.usage === null && this.countsLead !== null) return builder.add(reply.drafts);
      const id =
        reply.usage &&
        createHash("sha256")
          .update(JSON.stringify([reply.origin, reply.drafts]))
          .digest("hex");
      builder.call({
        id: id?.slice(0, 32) ?? null,
        model: reply.model,
        at: reply.at,
        usage: reply.usage,
        loggedCostUsd: null,
      });
      builder.write(reply.drafts);
    });
    this.reply = reply;
    this.isReplyOpen = true;
    this.lastInputAt = null;
    return reply;
  }

  private readCount(info: Fields, at: number | null): void {
    this.windowTokens = count(info, "model_context_window") || this.windowTokens;
    const { input_tokens, cached_input_tokens, output_tokens } = fields(info.total_token_usage);
    const total = JSON.stringify([input_tokens, cached_input_tokens, output_tokens]);
    const usage = responsesUsage(fields(info.last_token_usage));
    if (usage === null || total === this.total) return;
    this.total = total;

    const waiting = this.reply?.usage === null ? this.reply : null;
    this.countsLead ??= waiting === null;
    // One count without a reply can look like that order; a reply that waits for its count disproves it.
    if (waiting) this.countsLead = false;
    const reply = waiting ?? this.startReply(at);
    reply.usage = usage;
    reply.origin.push(total);
    this.isReplyOpen = this.countsLead;
    this.lastPromptTokens = promptTokens(usage);
  }

  private readCompaction(payload: Fields, at: number | null): void {
    const isFull = this.lastPromptTokens >= NEARLY_FULL * (this.windowTokens ?? Number.POSITIVE_INFINITY);
    const automatic = isFull || this.isMidTurn;
    const history = payload.replacement_history
      ? list(payload.replacement_history).map(fields).flatMap(itemBlocks)
      : null;
    this.steps.push((builder) => compactHistory(builder, automatic, text(payload.message) ?? "", history));
    this.reply = null;
    this.lastInputAt = at;
  }
}
