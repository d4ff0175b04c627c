import { listPricing, priceBook } from "@/lib/engine/billing/price-book";
import { maskTrace } from "@/lib/engine/trace/secrets";
import type { Trace } from "@/lib/engine/trace/types";
import { namedTrace } from "@/lib/gateway/trace";
import type { Conversation } from "./conversations";
import type { MiddlewareOptions } from "./options";
import type { Report } from "./report";
import { Sender } from "./sender";

/** After so long without a call, a conversation's trace goes out, though nothing said that it is over. */
const QUIET_MS = 60_000;

/** Turns conversations into traces, and hands them to the app and the server. It never throws. */
export class Outbox {
  readonly prices = priceBook(listPricing());
  private readonly due = new Map<Conversation, NodeJS.Timeout>();
  private readonly handing = new Set<Promise<unknown>>();
  private readonly sender?: Sender;

  constructor(
    private readonly options: MiddlewareOptions,
    private readonly report: Report,
  ) {
    this.sender = options.server && new Sender(options.server, report);
  }

  changed(conversation: Conversation): void {
    clearTimeout(this.due.get(conversation));
    this.due.set(conversation, setTimeout(() => this.deliver(conversation), QUIET_MS).unref());
  }

  /** Hands out its trace now, if that has changed. */
  deliver(conversation: Conversation): void {
    clearTimeout(this.due.get(conversation));
    if (!this.due.delete(conversation)) return;
    const handing = this.handOut(conversation)
      .catch((error) => this.report("trace-failed", error))
      .finally(() => this.handing.delete(handing));
    this.handing.add(handing);
  }

  async flush(): Promise<{ unsent: number }> {
    for (const conversation of this.due.keys()) this.deliver(conversation);
    await Promise.all(this.handing);
    return { unsent: (await this.sender?.flush()) ?? 0 };
  }

  private async handOut(conversation: Conversation): Promise<void> {
    const trace = this.traceOf(conversation);
    if (!trace) return;
    this.sender?.add(trace);
    await this.options.onTrace?.(trace);
  }

  private traceOf({ id, labels, outcome, calls, blocks, writer }: Conversation): Trace | null {
    const { strategy, tags } = this.options;
    const made = namedTrace(
      {
        ...{ id: labels.conversation ?? id, name: `ai-sdk-${id}`, taskId: labels.taskId ?? null, calls, writer },
        tags: { strategy, ...tags, ...labels.tags },
        blocks: new Map(Array.from(blocks, ([key, { draft }]) => [key, draft])),
      },
      this.prices,
    );
    if (!made) return null;
    // Masking writes into the trace, parts of which the conversation still uses.
    const trace = structuredClone({ ...made, outcome });
    maskTrace(trace);
    return trace;
  }
}
