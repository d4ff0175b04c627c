import { ThreadBuilder } from "@/lib/engine/trace/builder";
import { isRequest } from "@/lib/engine/trace/prompt-block";
import type { Thread } from "@/lib/engine/trace/types";
import { promptTokens, type Service, type Usage } from "@/lib/engine/trace/usage";
import { effortOf } from "../../dialects/effort";
import { isModelItem } from "../../dialects/openai-responses";
import { searchCalls } from "../../dialects/openai-usage";
import { served, serviceOf } from "../../dialects/service";
import { count, type Fields, fields, isFields, text, time } from "../../fields";
import type { Format, Reading } from "../../format";
import { compactorThread } from "../agent-log";
import { codexUsage, countsOf, RunningTotal } from "./counts";
import { compactHistory, rollBack } from "./history";
import { home } from "./home";
import { type Header, headerOf, historyBlocks, itemBlocks } from "./items";
import { callNamer, type Reply, wroteSummary } from "./replies";
import { asSent, turnLimitBytes } from "./truncation";

const RECORD_TYPE =
  /^(session_meta|response_item|turn_context|event_msg|compacted|token_usage_record|world_state|inter_agent_\w+)$/;
// Codex compacts by itself at about nine tenths of the window, and logs no trigger.
const NEARLY_FULL = 0.75;

export const codex: Format = {
  id: "codex",
  label: "Codex",
  home,
  detect(value) {
    const { type, payload } = fields(value);
    return isFields(payload) && RECORD_TYPE.test(text(type) ?? "");
  },
  read(records) {
    const rollout = new Rollout();
    for (const record of records) rollout.read(fields(record));
    return [rollout.finish()];
  },
};

/**
 * A token count comes before a reply's tool outputs in some versions and after them in others, and never comes for
 * an aborted reply. So counts are matched to replies first, and the thread is built afterwards.
 */
class Rollout {
  private readonly steps: (Reply | ((builder: ThreadBuilder) => void))[] = [];
  private readonly running = new RunningTotal();
  private readonly responseIds = new Set<string>();
  /** Calls with a usage record whose token count has not come. For a compaction, it never may. */
  private readonly uncounted: Reply[] = [];
  private header: Header = headerOf({});
  private rootSessionId: string | null = null;
  private turnId: string | null = null;
  private hasTurn = false;
  private model: string | null = null;
  private service: Service = {};
  private subscription: string | null = null;
  private effort: unknown;
  private windowTokens: number | null = null;
  private outputLimitBytes: number | null = null;
  private reply: Reply | null = null;
  private isReplyOpen = false;
  private isOpening = true;
  /** Some early versions log a count before the reply that it is for. Unknown until the first count. */
  private countsLead: boolean | null = null;
  private lastPromptTokens = 0;
  private lastInputAt: number | null = null;
  private isMidTurn = false;

  read(record: Fields): void {
    const payload = fields(record.payload);
    const at = time(record.timestamp);
    if (record.type === "session_meta") this.readHeader(payload);
    else if (record.type === "turn_context" || payload.type === "task_started") this.readTurn(payload);
    else if (record.type === "response_item") this.readItem(record, at);
    else if (record.type === "compacted") this.readCompaction(payload, at);
    else if (record.type === "token_usage_record") this.readUsageRecord(payload, at);
    else if (payload.type === "token_count") this.readCount(payload, at);
    else if (payload.type === "thread_settings_applied") {
      this.model = text(fields(payload.thread_settings).model) ?? this.model;
      this.service = serviceOf(fields(payload.thread_settings));
    } else if (payload.type === "thread_rolled_back") {
      const turns = count(payload, "num_turns") ?? 0;
      this.steps.push((builder) => rollBack(builder, turns));
    }
  }

  finish(): Reading {
    const { id, parentId, isSubagent, instructions, project, repository, branch } = this.header;
    const builder = new ThreadBuilder(isSubagent ? "subagent" : "main", isSubagent ? "sub-agent" : "main");
    if (instructions) builder.add([{ kind: "system", text: instructions }]);
    const compactors: Thread[] = [];
    const nameOf = callNamer();
    for (const step of this.steps) {
      if (typeof step === "function") step(builder);
      // Where calls are counted, a reply without a count was aborted or inherited: it is history, and no call.
      else if (step.usage === null && this.countsLead !== null) builder.add(step.drafts);
      else {
        const usage = served(step.usage, step.service, step.searches);
        const facts = {
          id: nameOf(step),
          model: step.model,
          at: step.at,
          usage,
          loggedCostUsd: null,
          ...effortOf(step.effort),
        };
        if (step.isCompaction) compactors.push(compactorThread(builder, facts, step.drafts));
        else builder.call(facts, step.drafts);
      }
    }
    const usage = this.running.sum(this.uncounted.flatMap((reply) => reply.usage ?? []));
    return {
      threads: [{ ...builder.thread, windowTokens: this.windowTokens }, ...compactors],
      sessionId: id,
      ...(parentId && { forked: true }),
      ...(usage && { loggedTotal: { usage, costUsd: null } }),
      project,
      ...(repository && { repository }),
      ...(this.subscription && { subscription: this.subscription }),
      branch,
    };
  }

  /** A fork's own header comes first, and its ancestors' follow. */
  private readHeader(meta: Fields): void {
    const header = headerOf(meta);
    if (this.header.id === null) this.header = header;
    this.rootSessionId = header.parentId ?? header.id;
    if (meta.subagent_history_start_ordinal != null) this.countsLead = false;
  }

  private readTurn(turn: Fields): void {
    const turnId = text(turn.turn_id) ?? this.turnId;
    if (!this.hasTurn && this.header.parentId && turnId !== null) this.forgetInherited();
    if (this.hasTurn && turnId !== this.turnId) this.reply = null;
    this.hasTurn = true;
    this.turnId = turnId;
    this.outputLimitBytes = turnLimitBytes(turn);
    this.model = text(turn.model) ?? this.model;
    if ("model" in turn) this.effort = turn.effort;
    if ("service_tier" in turn) this.service = serviceOf(turn);
  }

  /** Counts before a fork's first turn are its parent's, and have nothing to match them by. */
  private forgetInherited(): void {
    for (const step of this.steps) if (typeof step !== "function") step.usage = null;
    this.running.forget();
    this.reply = null;
  }

  private readItem(record: Fields, at: number | null): void {
    const item = fields(record.payload);
    const drafts = asSent(itemBlocks(item, this.header, this.isOpening), record, this.outputLimitBytes);
    if (isModelItem(item)) {
      const reply = this.isReplyOpen && this.reply ? this.reply : this.startReply(at);
      for (const draft of drafts) reply.drafts.push(draft);
      // Without its action, the item may be the opening of a page, which is free.
      if (item.action) reply.searches += searchCalls([item]);
      this.isMidTurn = item.role !== "assistant";
    } else if (drafts.length > 0) {
      this.steps.push((builder) => builder.add(drafts));
      this.isReplyOpen = false;
      this.lastInputAt = at;
      if (drafts.some(isRequest)) this.isMidTurn = false;
    }
  }

  private startReply(at: number | null): Reply {
    const { model, service, effort, isMidTurn, rootSessionId: sessionId, turnId } = this;
    this.reply = {
      ...{ model, service, effort, isMidTurn, origin: { sessionId, turnId }, at: this.lastInputAt ?? at },
      ...{ drafts: [], searches: 0, usage: null, responseId: null, isCompaction: false },
    };
    this.steps.push(this.reply);
    this.isReplyOpen = true;
    this.isOpening = false;
    this.lastInputAt = null;
    return this.reply;
  }

  private get waiting(): Reply | null {
    return this.reply?.usage === null ? this.reply : null;
  }

  private bill(usage: Usage, at: number | null): Reply {
    const reply = this.waiting ?? this.startReply(at);
    reply.usage = usage;
    this.isReplyOpen = this.countsLead === true;
    this.lastPromptTokens = promptTokens(usage);
    return reply;
  }

  private readUsageRecord(record: Fields, at: number | null): void {
    const usage = codexUsage(fields(record.usage));
    if (usage === null) return;
    // A relay can give every response the same id.
    const identity = `${record.response_id} ${record.turn_id} ${countsOf(usage)}`;
    if (this.responseIds.has(identity) && !this.waiting) return;
    this.responseIds.add(identity);
    this.countsLead = false;
    const last = this.reply;
    const counted = last?.usage && !last.responseId && countsOf(last.usage) === countsOf(usage) ? last : null;
    const reply = counted ?? this.bill(usage, at);
    if (!counted) this.uncounted.push(reply);
    reply.responseId = text(record.response_id) ?? identity;
    reply.model = text(record.model) ?? reply.model;
  }

  private readCount(event: Fields, at: number | null): void {
    this.windowTokens = count(fields(event.info), "model_context_window") || this.windowTokens;
    this.subscription = text(fields(event.rate_limits).plan_type) ?? this.subscription;
    const { parentId, continues } = this.header;
    const isAwaited = this.waiting !== null || (this.reply !== null && this.uncounted.at(-1) === this.reply);
    const usage = this.running.read(event, isAwaited, parentId !== null || continues);
    if (usage === null) return;
    const index = this.uncounted.findLastIndex((reply) => reply.usage && countsOf(reply.usage) === countsOf(usage));
    const [recorded] = index < 0 ? [] : this.uncounted.splice(index, 1);
    // One count without a reply can look like that order; a reply that waits for its count disproves it.
    if (!recorded) this.countsLead = !this.waiting && (this.countsLead ?? true);
    (recorded ?? this.bill(usage, at)).origin.total = this.running.stamp;
  }

  private readCompaction(payload: Fields, at: number | null): void {
    const responseId = text(payload.compaction_response_id);
    const latest = fields(payload.latest_token_usage_record);
    if (latest.response_id === responseId) this.readUsageRecord(latest, at);
    const summary = text(payload.message) ?? "";
    const writer = this.reply && wroteSummary(this.reply, responseId, summary) ? this.reply : null;
    if (writer) writer.isCompaction = true;

    const isFull = this.lastPromptTokens >= NEARLY_FULL * (this.windowTokens ?? Number.POSITIVE_INFINITY);
    const automatic = isFull || (writer?.isMidTurn ?? this.isMidTurn);
    const history = payload.replacement_history ? historyBlocks(payload.replacement_history, this.header) : null;
    this.steps.push((builder) => compactHistory(builder, automatic, summary, history));
    this.reply = null;
    this.lastInputAt = at;
  }
}
