import { fields, fieldsIn, text } from "@/lib/engine/importers/fields";
import { exportTrace } from "@/lib/engine/importers/formats/turnweigh";
import { sum } from "@/lib/engine/stats/basics";
import type { Trace } from "@/lib/engine/trace/types";
import type { MiddlewareOptions } from "./options";
import type { Report } from "./report";

const TIMEOUT_MS = 30_000;
const MAX_WAITING_CHARS = 32e6;

/** Sends traces one at a time. While the server is away they wait, and each later one brings another try. */
export class Sender {
  private readonly waiting = new Map<string, string>();
  private draining: Promise<void> | null = null;
  private lost = 0;

  constructor(
    private readonly server: NonNullable<MiddlewareOptions["server"]>,
    private readonly report: Report,
  ) {}

  add(trace: Trace): void {
    this.waiting.set(trace.name, exportTrace(trace));
    let chars = sum(Array.from(this.waiting.values(), ({ length }) => length));
    for (const [name, { length }] of this.waiting) {
      if (chars <= MAX_WAITING_CHARS || name === trace.name) break;
      chars -= length;
      this.waiting.delete(name);
      this.lose(`Too many traces were waiting for the server, so ${name} was dropped.`);
    }
    void this.drain();
  }

  /** Gives how many traces still wait, or were lost since the last time. */
  async flush(): Promise<number> {
    await this.drain();
    // One may have come just as that ended, and one that failed gets a second try.
    await this.drain();
    const unsent = this.waiting.size + this.lost;
    this.lost = 0;
    return unsent;
  }

  private drain(): Promise<void> {
    this.draining ??= this.sendAll()
      .catch((error) => this.report("trace-failed", error))
      .finally(() => {
        this.draining = null;
      });
    return this.draining;
  }

  private async sendAll(): Promise<void> {
    for (const [name, body] of this.waiting) {
      const refusal = await this.send(name, body);
      if (refusal) this.lose(refusal);
      const latest = this.waiting.get(name);
      this.waiting.delete(name);
      // A later version came meanwhile. Entered anew, it is reached by this loop.
      if (latest && latest !== body) this.waiting.set(name, latest);
    }
  }

  /** Gives the reason for a refusal that another try would meet too. */
  private async send(name: string, body: string): Promise<string | null> {
    const url = new URL(`${this.server.url.replace(/\/+$/, "")}/api/v1/traces?name=${name}.jsonl`);
    const response = await fetch(url, {
      method: "POST",
      headers: { authorization: `Bearer ${this.server.apiKey.trim()}` },
      body,
      // The key is sent nowhere else.
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((cause) => {
      throw new Error(`${url.origin} could not be reached.`, { cause });
    });
    const answer = fields(await response.json().catch(() => null));
    const [file] = fieldsIn(answer.files);
    if (response.ok && file) return text(file.error);
    const reason =
      `${url.origin} answered with status ${response.status}. ${text(fields(answer.error).message) ?? ""}`.trim();
    if (response.status === 429 || response.status >= 500) throw new Error(reason);
    return reason;
  }

  private lose(reason: string): void {
    this.lost++;
    this.report("trace-failed", reason);
  }
}
