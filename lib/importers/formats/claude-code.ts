import type { NestedCall, Thread } from "@/lib/trace/types";
import { anthropicUsage } from "../dialects/anthropic";
import { type Fields, fields, isFields, text, time } from "../fields";
import type { Format, Reading } from "../format";
import { Chain } from "./claude-code-chain";

export const claudeCode: Format = {
  id: "claude-code",
  label: "Claude Code",
  detect(value) {
    const record = fields(value);
    const isMessage = (record.type === "user" || record.type === "assistant") && isFields(record.message);
    return isMessage && ("sessionId" in record || "parentUuid" in record || "requestId" in record);
  },
  read(records) {
    const session = new Session();
    for (const record of records) session.read(fields(record));
    return [session.finish()];
  },
};

/** Sorts a log's records into the main conversation and its sidechains. */
class Session {
  private readonly main = new Chain("main", "main");
  private readonly sidechains: Chain[] = [];
  private readonly byAgent = new Map<string, Chain>();
  private readonly byRecord = new Map<string, Chain>();
  private readonly nested = new Map<string, NestedCall>();
  private readonly titles = new Map<unknown, string | null>();
  private sessionId: string | null = null;
  private isResumed = false;
  private project: string | null = null;
  private branch: string | null = null;

  read(record: Fields): void {
    const uuid = text(record.uuid);
    if (uuid === null && !isFields(record.message)) {
      // A summary record can describe another session of the project, so it counts only for a record of this one.
      const key =
        record.type === "summary" && !this.byRecord.has(text(record.leafUuid) ?? "") ? record.leafUuid : record.type;
      this.titles.set(key, text(record.customTitle ?? record.aiTitle ?? record.summary));
      return;
    }
    // Resuming a session can write its history again.
    if (uuid !== null && this.byRecord.has(uuid)) return;
    const chain = this.chainOf(record);
    if (uuid !== null) this.byRecord.set(uuid, chain);
    if (uuid !== null && this.titles.has(uuid)) this.titles.set("summary", this.titles.get(uuid) ?? null);

    // A resumed log starts under the id of the session that it continues.
    const sessionId = text(record.sessionId) ?? this.sessionId;
    this.isResumed ||= isFields(record.forkedFrom) || (this.sessionId !== null && sessionId !== this.sessionId);
    this.sessionId = sessionId;
    this.project ??= text(record.cwd);
    this.branch = text(record.gitBranch) ?? this.branch;
    if (record.type === "progress") this.readProgress(fields(fields(record.data).message));
    chain.read(record);
  }

  finish(): Reading {
    const threads = [this.main, ...this.sidechains].map((chain) => chain.thread);
    const ownIds = new Set(threads.flatMap((thread) => thread.calls.map((call) => call.id)));
    // A sub-agent's file carries its parent's session id, and is not a later version of the parent's log.
    const [agentId] = this.main.thread.calls.length === 0 ? this.byAgent.keys() : [];
    return {
      threads,
      title: this.titles.get("custom-title") ?? this.titles.get("ai-title") ?? this.titles.get("summary"),
      sessionId: this.sessionId && agentId ? `${this.sessionId}/${agentId}` : this.sessionId,
      ...(this.sessionId && agentId && { partOf: this.sessionId }),
      ...(this.isResumed && { forked: true }),
      project: this.project,
      branch: this.branch,
      nestedCalls: [...this.nested.values()].filter((call) => !ownIds.has(call.id)),
      warnings: partialOutputWarning(threads),
    };
  }

  private chainOf(record: Fields): Chain {
    if (record.isSidechain !== true) return this.main;
    const agentId = text(record.agentId);
    const known = agentId ? this.byAgent.get(agentId) : this.byRecord.get(text(record.parentUuid) ?? "");
    if (known && known !== this.main) return known;
    const chain = agentId?.startsWith("acompact")
      ? new Chain("compactor", "compactor")
      : new Chain("subagent", `agent-${agentId ?? this.sidechains.length + 1}`);
    this.sidechains.push(chain);
    if (agentId) this.byAgent.set(agentId, chain);
    return chain;
  }

  private readProgress(inner: Fields): void {
    const message = fields(inner.message);
    const id = text(message.id);
    const usage = anthropicUsage(message.usage);
    if (id === null || usage === null || usage.output < (this.nested.get(id)?.usage.output ?? 0)) return;
    if (!message.stop_reason) usage.outputPartial = true;
    this.nested.set(id, { id, model: text(message.model), at: time(inner.timestamp), usage });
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
