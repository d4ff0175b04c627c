import { type Draft, ThreadBuilder } from "@/lib/trace/builder";
import { type Exchange, isExchange, readExchange } from "../dialects/exchange";
import { isRequest } from "../dialects/shared";
import { fields } from "../fields";
import type { Format } from "../format";

export const requestLog: Format = {
  id: "request-log",
  label: "Request log",
  detect: (value) => isExchange(fields(value)),
  read(records) {
    const byOpening = new Map<string | undefined, Chat>();
    const byResponse = new Map<string | null, Chat>();
    let summarised: Chat | undefined;
    for (const record of records) {
      const exchange = readExchange(fields(record));
      // A refused request has neither, and was not billed.
      if (!exchange || (exchange.facts.usage === null && exchange.reply.length === 0)) continue;
      let chat = exchange.continues === null ? undefined : byResponse.get(exchange.continues);
      // A history that opens with an opaque summary goes on from the call that wrote one.
      if (exchange.history[0]?.kind === "summary") chat ??= summarised;
      if (!chat) {
        const opening = exchange.history.find(isRequest)?.text;
        chat = byOpening.get(opening) ?? new Chat();
        byOpening.set(opening, chat);
      }
      chat.read(exchange);
      byResponse.set(exchange.facts.id, chat);
      if (exchange.reply.some(({ kind }) => kind === "summary")) summarised = chat;
    }
    return Array.from(byOpening.values(), (chat) => ({ threads: chat.threads() }));
  },
};

/** The calls that open with the same request. Each setup has a thread, since no cache outlives a change of setup. */
class Chat {
  private readonly bySetup = new Map<string, ThreadBuilder>();
  private latest: ThreadBuilder | null = null;

  read({ setup, history, continues, facts, reply }: Exchange): void {
    const builder = (continues !== null && this.latest) || this.builderFor(setup);
    builder.add(continues === null ? rewindToShared(builder, history) : history);
    // Recorders replace ids with counters, which would match across unrelated logs.
    builder.call({ ...facts, id: null });
    builder.write(reply);
    this.latest = builder;
  }

  threads() {
    return Array.from(this.bySetup.values(), (builder) => builder.thread);
  }

  private builderFor(setup: Draft[]): ThreadBuilder {
    const key = JSON.stringify(setup);
    let builder = this.bySetup.get(key);
    if (!builder) {
      builder = new ThreadBuilder("main", this.bySetup.size === 0 ? "main" : `setup ${this.bySetup.size + 1}`);
      builder.add(setup);
      this.bySetup.set(key, builder);
    }
    return builder;
  }
}

/** Clients send reasoning back in other forms or not at all, so it says nothing of where two prompts part. */
const isCompared = ({ kind }: Draft) => kind !== "reasoning" && kind !== "system" && kind !== "tools";

/** Clients parse a call's arguments and write them out again, with other spacing and key order. */
function isSame(held: Draft, sent: Draft): boolean {
  if (held.kind === "tool-call") return sent.kind === "tool-call" && held.tool === sent.tool;
  return held.text.trim() === sent.text.trim();
}

/** Takes back whatever the new history does not start with, and returns the part of it that is new. */
function rewindToShared(builder: ThreadBuilder, history: Draft[]): Draft[] {
  const held = builder.context().filter(({ block }) => isCompared(block));
  let shared = 0;
  let next = 0;
  for (const [index, sent] of history.entries()) {
    if (!isCompared(sent)) continue;
    const block = held[shared]?.block;
    if (!block || !isSame(block, sent)) break;
    shared += 1;
    next = index + 1;
  }
  if (shared < held.length) builder.rewind((held[shared - 1]?.id ?? -1) + 1);
  return history.slice(next);
}
