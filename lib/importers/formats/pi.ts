import { type CallFacts, type Draft, ThreadBuilder } from "@/lib/trace/builder";
import {
  contentBlocks,
  injected,
  markInjected,
  parts,
  resultBlocks,
  sealedReasoning,
  toolCall,
  unlessZero,
} from "../dialects/shared";
import { amount, count, type Fields, fields, jsonText, text, time } from "../fields";
import type { Format, Reading } from "../format";
import { AUTOMATIC_FROM_TOKENS, addCall, fingerprint, reasoningBlocks } from "./agent-log";

const isHeader = (record: Fields) => record.type === "session" && typeof record.cwd === "string";

export const pi: Format = {
  id: "pi",
  label: "pi",
  detect: (value) => isHeader(fields(value)),
  read(records) {
    const sessions: Session[] = [];
    for (const value of records) {
      const record = fields(value);
      if (isHeader(record)) sessions.push(new Session(record));
      else sessions.at(-1)?.read(record);
    }
    return sessions.map((session) => session.reading());
  },
};

/** An entry in the session's tree. */
interface Node {
  parent: Node | undefined;
  drafts: Draft[];
  /** The id of its first block, as of the last time that it entered the prompt. */
  firstBlock: number;
  /** On a compaction: the oldest entry that survives it. */
  compaction?: { firstKept: Node | undefined };
}

class Session {
  private readonly builder = new ThreadBuilder("main", "main");
  /** By id, and by position for the linear layout, in which the header is entry 0. */
  private readonly nodes = new Map<unknown, Node>();
  private position = 0;
  private leaf: Node | undefined;
  private title: string | null = null;

  constructor(private readonly header: Fields) {}

  read(entry: Fields): void {
    const { builder, nodes } = this;
    if (entry.parentId === null || nodes.has(entry.parentId)) this.moveTo(nodes.get(entry.parentId));
    const message = fields(entry.message);
    const facts = message.role === "assistant" ? factsOf(message) : null;
    const drafts = facts ? replyBlocks(message, facts) : inputBlocks(entry);
    const node: Node = { parent: this.leaf, drafts, firstBlock: builder.nextId };

    if (entry.type === "compaction") {
      const firstKept = nodes.get(entry.firstKeptEntryId ?? entry.firstKeptEntryIndex);
      const from = firstKept?.firstBlock ?? builder.nextId;
      const kept = builder
        .context()
        .filter(({ id, block }) => (block.answers ?? id) >= from && block.kind !== "summary");
      const automatic = (count(entry, "tokensBefore") ?? 0) >= AUTOMATIC_FROM_TOKENS;
      builder.compact(automatic, drafts, new Set(kept.map(({ id }) => id)));
      node.compaction = { firstKept };
    } else if (facts?.usage) addCall(builder, facts, drafts);
    else builder.add(drafts);

    if (entry.type === "session_info") this.title = text(entry.name);
    nodes.set(++this.position, node).set(text(entry.id) ?? node, node);
    this.leaf = node;
  }

  reading(): Reading {
    const { header, title } = this;
    const origin = text(header.parentSession ?? header.branchedFrom) ? { forked: true as const } : {};
    return { ...origin, threads: [this.builder.thread], title, sessionId: text(header.id), project: text(header.cwd) };
  }

  /** Going back along the branch keeps the start of the prompt. Any other move builds the prompt anew. */
  private moveTo(target: Node | undefined): void {
    if (target === this.leaf) return;
    let abandoned = this.leaf;
    while (abandoned && !abandoned.compaction && abandoned.parent !== target) abandoned = abandoned.parent;
    this.leaf = target;
    if (abandoned && !abandoned.compaction) {
      this.builder.rewind(abandoned.firstBlock);
      return;
    }
    this.builder.rewind(0);
    for (const node of contextAt(target)) {
      node.firstBlock = this.builder.nextId;
      this.builder.add(node.drafts);
    }
  }
}

/** The latest summary on the path to an entry, and then the entries that it left alone. */
function contextAt(leaf: Node | undefined): Node[] {
  const path: Node[] = [];
  let summary: Node | undefined;
  for (let node = leaf; node; node = node.parent) {
    if (node.compaction) summary ??= node;
    else path.push(node);
    if (summary && node === (summary.compaction?.firstKept ?? summary)) break;
  }
  return [...(summary ? [summary] : []), ...path.reverse()];
}

function factsOf(message: Fields): CallFacts {
  const logged = fields(message.usage);
  const at = time(message.timestamp);
  const usage = unlessZero({
    uncached: count(logged, "input") ?? 0,
    cacheRead: count(logged, "cacheRead"),
    cacheWrite: count(logged, "cacheWrite"),
    cacheWriteLong: 0,
    output: count(logged, "output") ?? 0,
    reasoning: null,
  });
  const id = text(message.responseId) ?? fingerprint("pi", at, usage);
  return { id, model: text(message.model), at, usage, loggedCostUsd: amount(fields(logged.cost).total) };
}

function replyBlocks(message: Fields, facts: CallFacts): Draft[] {
  return parts(message.content).flatMap((part) => {
    if (part.type === "toolCall") return [toolCall(part.name, jsonText(part.arguments), part.id)];
    if (part.type !== "thinking") return contentBlocks([part], "text");
    return text(part.thinking) ? reasoningBlocks(part.thinking, facts) : [sealedReasoning("")];
  });
}

function inputBlocks(entry: Fields): Draft[] {
  if (entry.type === "compaction") return [{ kind: "summary", text: text(entry.summary) ?? "" }];
  if (entry.type === "branch_summary") return [injected(text(entry.summary) ?? "")];
  const message = entry.type === "custom_message" ? entry : fields(entry.message);
  if (message.role === "toolResult") return resultBlocks(message.content, message.toolCallId);
  if (message.role === "bashExecution")
    return message.excludeFromContext ? [] : [injected(`${jsonText(message.command)}\n${jsonText(message.output)}`)];
  return markInjected(contentBlocks(message.content, "user"), () => message.role !== "user");
}
