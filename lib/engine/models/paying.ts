import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type PriceBook, priceBook } from "@/lib/engine/billing/price-book";
import { billedName } from "./billed";
import { type Bill, type Hold, memoryCap, spendOf, worstOfRequest } from "./cap";
import type { TextStore } from "./store";
import { type ModelClient, ModelError, type ModelReply, type ModelRequest, type Sender } from "./types";

/** A call that has failed, and is tried again. */
export interface Retry {
  error: string;
  /** The next attempt, from 2, and how many there may be. */
  attempt: number;
  attempts: number;
  /** When that one starts, in epoch milliseconds. */
  at: number;
}

/** What a host brings: a command from its memory, and the server from its database. */
export interface Payer {
  hold: Hold;
  prices: PriceBook;
  /** Without one, no reply is kept. */
  store?: TextStore;
  /** No attempt starts after it. One under way is paid for already, so only the request's own signal ends it. */
  stop?: AbortSignal;
  attempts?: number;
  wait?(ms: number, signal: AbortSignal): Promise<void>;
  /** Told before each wait, and with null once such a call has ended, however it ended. */
  onRetry?(key: string, retry: Retry | null): unknown;
}

/** For a single call of a bounded size. */
export const uncapped = (): Payer => ({ hold: memoryCap({}), prices: priceBook() });

const ATTEMPTS = 6;
/** A server that asks for a longer wait is not tried again. */
const MAX_WAIT_MS = 5 * 60_000;

/** Doubles from a second. Jitter keeps episodes that failed together from returning together. */
function backoffMs(failures: number): number {
  return 1000 * 2 ** (failures - 1) * (1 - Math.random() / 4);
}

/** The one paid call. Each attempt is held against the cap and billed, and a reply that is kept is not paid for again. */
export function paying(sender: Sender, payer: Payer): ModelClient {
  const { model } = sender;
  const { hold, prices, stop, attempts = ATTEMPTS, wait = (ms, signal) => sleep(ms, undefined, { signal }) } = payer;

  async function call(request: ModelRequest, given?: string): Promise<ModelReply> {
    const [key, store] = given ? [given, payer.store] : [randomUUID(), undefined];
    const halt = AbortSignal.any([request.signal, stop].filter((signal) => signal !== undefined));
    const worst = worstOfRequest(request, model, prices);

    /** Null if it has to wait its turn. */
    async function attempt(): Promise<string | null> {
      halt.throwIfAborted();
      const settle = await hold(key, worst);
      if (!settle) return null;
      let bill: Bill = "nothing";
      try {
        // Another process may have ended this very call between the last look and the hold.
        const kept = await store?.read(key);
        if (kept) return kept;
        halt.throwIfAborted();
        bill = "worst";
        const reply = await sender.send(request);
        if (reply.usage) bill = spendOf(billedName(prices, model, reply), reply.at, reply.usage, prices);
        const json = JSON.stringify(reply);
        return (await store?.keep(key, json)) ?? json;
      } catch (error) {
        if (error instanceof ModelError && !error.attempt.isLost) bill = "nothing";
        throw error;
      } finally {
        await settle(bill);
      }
    }

    let failures = 0;
    try {
      for (;;) {
        try {
          const json = (await store?.read(key)) ?? (await attempt());
          if (json) return JSON.parse(json);
        } catch (error) {
          if (!(error instanceof ModelError && error.attempt.retry) || ++failures >= attempts) throw error;
          const waitMs = error.attempt.retryAfterMs ?? backoffMs(failures);
          if (waitMs > MAX_WAIT_MS) throw error;
          await payer.onRetry?.(key, {
            error: error.message,
            attempt: failures + 1,
            attempts,
            at: Date.now() + waitMs,
          });
          await wait(waitMs, halt).catch(() => halt.throwIfAborted());
        }
      }
    } finally {
      if (failures > 0) await payer.onRetry?.(key, null);
    }
  }

  return { model, call };
}
