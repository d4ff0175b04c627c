import { type CallFacts, type Draft, ThreadBuilder } from "@/lib/trace/builder";
import type { Thread } from "@/lib/trace/types";
import { count, type Fields } from "../fields";
import { type Counts, compactorThread } from "./agent-log";

/** An entry of OpenHands's token metrics, which both of its event formats share. */
export function metricCounts(entry: Fields): Counts {
  return {
    prompt: count(entry, "prompt_tokens") ?? 0,
    output: count(entry, "completion_tokens") ?? 0,
    cacheRead: count(entry, "cache_read_tokens"),
    cacheWrite: count(entry, "cache_write_tokens"),
    reasoning: count(entry, "reasoning_tokens"),
  };
}

/** A conversation that knows which event each block came from, since a condensation names the events to forget. */
export class EventLog {
  readonly builder = new ThreadBuilder("main", "main");
  private readonly compactors: Thread[] = [];
  private readonly eventIds: unknown[] = [];

  get threads(): Thread[] {
    return [this.builder.thread, ...this.compactors];
  }

  /** Books the blocks since the previous event to this one. */
  close(eventId: unknown): void {
    while (this.eventIds.length < this.builder.nextId) this.eventIds.push(eventId);
  }

  condense(forgets: (eventId: unknown) => boolean, summary: string | null, writers: readonly CallFacts[]): void {
    const { builder } = this;
    const inserts: Draft[] = summary === null ? [] : [{ kind: "summary", text: summary }];
    for (const facts of writers)
      this.compactors.push(compactorThread(builder, facts, summary === null ? [] : [{ kind: "text", text: summary }]));
    const kept = builder
      .context()
      .filter(({ id, block }) => block.kind !== "summary" && !forgets(this.eventIds[block.answers ?? id]));
    builder.compact(true, inserts, new Set(kept.map(({ id }) => id)));
  }
}
