import { groupBy } from "@/lib/engine/lists";
import { callMark } from "@/lib/engine/trace/call-keys";
import type { NestedCall, Thread } from "@/lib/engine/trace/types";
import { UNLOGGED_SIDE_CALLS } from "@/lib/engine/trace/unlogged";
import { type Fields, fields, isFields, text, time } from "../../fields";
import type { Format, Reading } from "../../format";
import { Chain } from "./chain";
import { home } from "./home";
import { ProgressCalls, SideCalls } from "./nested";
import { Prefixes } from "./prefix";
import { ReplyIds } from "./replies";
import { CostStates } from "./total";

const BOOKKEEPING =
  /^(api-request(-\w+)?|cost-state|queue-operation|last-prompt|(permission-)?mode|(ai|custom)-title|agent-name|pr-link|tools-used|atis-latch)$/;
const SIDE_CALLS_AGENT = "model-calls";
const SIDE_QUESTION_AGENT = "aside_question";
/** Each use is a call of its own to a model. */
const WEB_TOOLS = ["WebSearch", "WebFetch"];

export const claudeCode: Format = {
  id: "claude-code",
  label: "Claude Code",
  home,
  detect(value) {
    const record = fields(value);
    if (record.type === "user" || record.type === "assistant") {
      return isFields(record.message) && ("sessionId" in record || "parentUuid" in record || "requestId" in record);
    }
    if (record.type === "summary") return "leafUuid" in record;
    if (record.type === "file-history-snapshot") return isFields(record.snapshot);
    const type = text(record.type);
    const isLinked = "parentUuid" in record && "isSidechain" in record;
    return type !== null && (isLinked || ("sessionId" in record && BOOKKEEPING.test(type)));
  },
  read(records) {
    const session = new Session();
    for (const record of records) session.read(fields(record));
    return [session.finish()];
  },
};

/** Sorts a log's records into the main conversation, its sidechains and the calls beside them. */
class Session {
  private readonly ids = new ReplyIds();
  private readonly main = new Chain("main", "main", this.ids);
  private readonly sidechains: Chain[] = [];
  private readonly byAgent = new Map<string, Chain>();
  private readonly byRecord = new Map<string, Chain | null>();
  private readonly progress = new ProgressCalls(this.ids);
  private readonly side = new SideCalls();
  private readonly prefixes = new Prefixes();
  private readonly costs = new CostStates();
  private readonly titles = new Map<unknown, string | null>();
  private sessionId: string | null = null;
  private isResumed = false;
  private firstQueuedAt: number | null = null;
  private firstReplyAt: number | null = null;
  /** The agent that went on from the main conversation's last record, in a file that opens with a copy of it. */
  private heir: string | null = null;
  private project: string | null = null;
  private branch: string | null = null;

  read(record: Fields): void {
    const uuid = text(record.uuid);
    // Resuming a session can write its history again.
    if (uuid !== null && this.byRecord.has(uuid)) return;
    this.costs.read(record);
    if ((uuid === null && !isFields(record.message)) || record.type === "api-request-blob") {
      this.readBookkeeping(record);
      return;
    }
    const isSide = record.agentId === SIDE_CALLS_AGENT || fields(record.attachment).type === "model_call";
    const chain = isSide ? null : this.chainOf(record);
    if (uuid !== null) this.byRecord.set(uuid, chain);
    if (uuid !== null && this.titles.has(uuid)) this.titles.set("summary", this.titles.get(uuid) ?? null);

    // A resumed log starts under the id of the session that it continues.
    const sessionId = text(record.sessionId) ?? this.sessionId;
    this.isResumed ||= isFields(record.forkedFrom) || (this.sessionId !== null && sessionId !== this.sessionId);
    this.sessionId = sessionId;
    this.project ??= text(record.cwd);
    this.branch = text(record.gitBranch) ?? this.branch;
    if (record.type === "assistant" && chain === this.main) this.readMainReply(record);
    if (record.type === "progress") this.progress.read(record);
    (chain ?? this.side).read(record);
  }

  finish(): Reading {
    this.ids.assign();
    const chains = [this.main, ...this.sidechains];
    for (const { thread, requestRefs } of chains) this.prefixes.addTo(thread, requestRefs);
    const threads = chains.map((chain) => chain.thread);
    const own = groupBy(
      threads.flatMap(({ calls }) => calls),
      ({ id }) => id,
    );
    const isOwn = (call: NestedCall) => own.get(call.id)?.some((other) => callMark(other) === callMark(call));
    const glimpsed = this.progress.calls().filter((call) => !isOwn(call));
    // A sub-agent's file carries its parent's session id, and is not a later version of the parent's log.
    const [firstAgent = this.side.calls.length > 0 ? SIDE_CALLS_AGENT : null] = this.byAgent.keys();
    const agentId = this.main.thread.calls.length === 0 ? firstAgent : this.heir;
    // A fork's total either starts at zero or holds calls of its parent that it has not copied.
    const loggedTotal = this.isResumed || agentId ? null : this.costs.total(this.firstReplyAt);
    const usesWeb = threads.some(({ blocks }) => blocks.some(({ tool }) => tool && WEB_TOOLS.includes(tool)));
    return {
      threads,
      title: this.titles.get("custom-title") ?? this.titles.get("ai-title") ?? this.titles.get("summary"),
      sessionId: this.sessionId && agentId ? `${this.sessionId}/${agentId}` : this.sessionId,
      ...(this.sessionId && agentId && { partOf: this.sessionId }),
      ...(this.isResumed && { forked: true }),
      ...(loggedTotal && { loggedTotal }),
      project: this.project,
      branch: this.branch,
      nestedCalls: [...glimpsed, ...this.side.calls],
      warnings: [
        ...partialOutputWarning(threads),
        ...(usesWeb || this.titles.has("ai-title") ? [UNLOGGED_SIDE_CALLS] : []),
      ],
    };
  }

  private readBookkeeping(record: Fields): void {
    this.prefixes.read(record);
    if (record.type === "queue-operation" && this.byRecord.size === 0) this.firstQueuedAt ??= time(record.timestamp);
    // A summary record can describe another session of the project, so it counts only for a record of this one.
    const key =
      record.type === "summary" && !this.byRecord.has(text(record.leafUuid) ?? "") ? record.leafUuid : record.type;
    this.titles.set(key, text(record.customTitle ?? record.aiTitle ?? record.summary));
  }

  /** A fork from the command line has no mark. Its first reply is older than the log, or lacks its request. */
  private readMainReply(record: Fields): void {
    this.heir = null;
    if (this.firstReplyAt !== null) return;
    this.firstReplyAt = time(record.timestamp) ?? Number.POSITIVE_INFINITY;
    const lacksRequest = record.requestRef != null && !this.prefixes.hasRequest(record.requestRef);
    this.isResumed ||= lacksRequest || this.firstReplyAt < (this.firstQueuedAt ?? 0);
  }

  private chainOf(record: Fields): Chain {
    if (record.isSidechain !== true) return this.main;
    const agentId = text(record.agentId);
    const parent = this.byRecord.get(text(record.parentUuid) ?? "");
    const known = agentId ? this.byAgent.get(agentId) : parent;
    if (known && known !== this.main) return known;
    if (agentId && (parent === this.main || agentId.startsWith(SIDE_QUESTION_AGENT))) this.heir = agentId;
    const chain = agentId?.startsWith("acompact")
      ? new Chain("compactor", "compactor", this.ids)
      : new Chain("subagent", `agent-${agentId ?? this.sidechains.length + 1}`, this.ids);
    this.sidechains.push(chain);
    if (agentId) this.byAgent.set(agentId, chain);
    return chain;
  }
}

function partialOutputWarning(threads: Thread[]): string[] {
  const calls = threads.flatMap((thread) => thread.calls);
  const partial = calls.filter((call) => call.usage?.outputPartial).length;
  if (partial === 0) return [];
  return [
    `${partial} of ${calls.length} replies have no final output count, so output tokens and cost are a lower bound.`,
  ];
}
