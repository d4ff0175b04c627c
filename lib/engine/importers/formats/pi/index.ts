import { type Choice, type Draft, isSetup, ThreadBuilder } from "@/lib/engine/trace/builder";
import type { NestedCall, Thread } from "@/lib/engine/trace/types";
import { contentBlocks } from "../../dialects/shared";
import { count, type Fields, fields, isFields, text } from "../../fields";
import type { Format, Reading } from "../../format";
import { AUTOMATIC_FROM_TOKENS, compactorThread, nestedCalls, tailFrom } from "../agent-log";
import { inputBlocks, Preamble, piFacts, ratesOf, replyBlocks } from "./entries";
import { home } from "./home";

const ENTRY_TYPES =
  /^(compaction|branch_summary|usage|context_edit|model_change|thinking_level_change|custom|custom_message|label|session_info)$/;

const isHeader = (record: Fields) => record.type === "session" && typeof record.cwd === "string";

/** Other agents write records of the same types. In pi's, a message has a time of its own, and the rest a parent. */
function isEntry({ type, timestamp, message, parentId }: Fields): boolean {
  if (typeof timestamp !== "string") return false;
  if (type === "message") return typeof fields(message).timestamp === "number" && "role" in fields(message);
  return parentId !== undefined && ENTRY_TYPES.test(text(type) ?? "");
}

export const pi: Format = {
  id: "pi",
  label: "pi",
  home,
  detect: (value) => isHeader(fields(value)) || isEntry(fields(value)),
  read(records) {
    const sessions: Session[] = [];
    for (const value of records) {
      const record = fields(value);
      if (isHeader(record) || sessions.length === 0) sessions.push(new Session(isHeader(record) ? record : {}));
      if (!isHeader(record)) sessions.at(-1)?.read(record);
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
  private readonly builder = new ThreadBuilder();
  private readonly compactors: Thread[] = [];
  private readonly nested: NestedCall[] = [];
  private readonly preamble = new Preamble();
  /** By id, and by position for the linear layout, in which the header is entry 0. */
  private readonly nodes = new Map<unknown, Node>();
  private readonly modelsByRates = new Map<string | null, string | null>();
  private position = 0;
  private leaf: Node | undefined;
  private title: string | null = null;
  private model: string | null = null;
  private unloggedSummaries = 0;

  constructor(private readonly header: Fields) {}

  read(entry: Fields): void {
    const { builder, nodes } = this;
    if (entry.parentId === null || nodes.has(entry.parentId)) this.moveTo(nodes.get(entry.parentId));
    const message = fields(entry.message);
    const node: Node = { parent: this.leaf, drafts: [], firstBlock: builder.nextId };

    if (message.role === "assistant") node.drafts = this.reply(message);
    else if (message.role === "system") this.setPreamble(message);
    else if (entry.type === "context_edit") this.edit(nodes.get(entry.targetId), entry.replacement);
    else {
      node.drafts = inputBlocks(entry);
      if (entry.type === "compaction") this.compact(entry, node);
      else {
        builder.add(node.drafts);
        this.nested.push(...nestedCalls(this.sideFacts(isFields(entry.message) ? message : entry), "side"));
      }
    }

    if (entry.type === "session_info") this.title = text(entry.name);
    if (entry.type === "model_change") this.model = text(entry.modelId);
    if (isOwnSummary(entry) && !entry.usage) this.unloggedSummaries += 1;
    nodes.set(++this.position, node).set(text(entry.id) ?? node, node);
    this.leaf = node;
  }

  reading(): Reading {
    const { header, title, unloggedSummaries } = this;
    const unlogged = `This version of pi does not log the calls that write summaries, so the totals leave out ${unloggedSummaries}.`;
    return {
      ...(text(header.parentSession ?? header.branchedFrom) && { forked: true }),
      threads: [this.builder.thread, ...this.compactors],
      nestedCalls: this.nested,
      title,
      sessionId: text(header.id),
      project: text(header.cwd),
      warnings: unloggedSummaries > 0 ? [unlogged] : [],
    };
  }

  private reply(message: Fields): Draft[] {
    this.model = text(message.responseModel) ?? text(message.model);
    if (ratesOf(message)) this.modelsByRates.set(ratesOf(message), this.model);
    const facts = piFacts(message, this.model);
    const drafts = replyBlocks(message, facts);
    if (facts.usage) this.builder.call(facts, drafts);
    else this.builder.add(drafts);
    return drafts;
  }

  /** pi writes its own summaries with the session's model. A tool or an extension may have used any. */
  private sideFacts(holder: Fields) {
    const named = text(holder.model) ?? text(fields(holder.details).model);
    const model = named ?? this.modelsByRates.get(ratesOf(holder)) ?? (isOwnSummary(holder) ? this.model : null);
    return piFacts(holder, model);
  }

  private compact(entry: Fields, node: Node): void {
    const { builder } = this;
    const firstKept = this.nodes.get(entry.firstKeptEntryId ?? entry.firstKeptEntryIndex);
    const kept = tailFrom(firstKept?.firstBlock);
    const facts = this.sideFacts(entry);
    if (entry.fromHook) this.nested.push(...nestedCalls(facts, "compaction"));
    else if (facts.usage) {
      const unread: Choice = (held) => kept(held) || isSetup(held);
      this.compactors.push(compactorThread(builder, facts, contentBlocks(entry.summary, "text"), unread));
    }
    builder.compact((count(entry, "tokensBefore") ?? 0) >= AUTOMATIC_FROM_TOKENS, node.drafts, kept);
    node.compaction = { firstKept };
  }

  /** In a session begun without one, the preamble has no place in the prompt, and is sized from the usage. */
  private setPreamble(message: Fields): void {
    const insert = this.preamble.patch(message);
    const remove = this.builder.idsOf(isSetup);
    if (remove.length > 0) this.builder.edit("rewrite", false, [{ remove, insert }]);
    else if (this.builder.nextId === 0) this.builder.add(insert);
  }

  /** Leaves an entry out of later prompts, as pi does with a failed reply, or gives it other content. */
  private edit(target: Node | undefined, replacement: unknown): void {
    if (!target) return;
    const { firstBlock, drafts } = target;
    const remove = this.builder.idsOf(({ id }) => id >= firstBlock && id < firstBlock + drafts.length);
    const [first] = drafts;
    if (!first || remove.length === 0) return;
    const content = contentBlocks(fields(replacement).content ?? replacement, "text");
    const kind = first.kind === "user" || first.kind === "tool-result" ? first.kind : "text";
    const insert = content.map((draft): Draft => ({ ...draft, ...(draft.kind === "text" && { kind }) }));
    const ref = first.kind === "tool-result" ? first.ref : undefined;
    this.builder.edit("rewrite", false, [{ remove, insert: insert.map((draft) => ({ ...draft, ref })) }]);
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

const isOwnSummary = ({ type, fromHook }: Fields) => (type === "compaction" || type === "branch_summary") && !fromHook;
