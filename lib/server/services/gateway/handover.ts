/** An agent that pauses for longer pays for one slower request. */
const KEEP_MS = 60_000;

/**
 * What a request has worked out, for the next one of its conversation, which takes it away. Nothing depends on finding
 * it: it goes after a minute, and the oldest goes once all weigh more than `mostWeight`.
 */
export class Handover<Value> {
  private readonly entries = new Map<string, { value: Value; weight: number; expiry: NodeJS.Timeout }>();
  private weight = 0;

  constructor(private readonly mostWeight: number) {}

  leave(key: string, value: Value, weight: number): void {
    this.take(key);
    if (weight > this.mostWeight) return;
    this.entries.set(key, { value, weight, expiry: setTimeout(() => this.take(key), KEEP_MS).unref() });
    this.weight += weight;
    for (const oldest of this.entries.keys()) {
      if (this.weight <= this.mostWeight) break;
      this.take(oldest);
    }
  }

  take(key: string): Value | undefined {
    const entry = this.entries.get(key);
    if (!entry) return undefined;
    clearTimeout(entry.expiry);
    this.entries.delete(key);
    this.weight -= entry.weight;
    return entry.value;
  }
}
