import type { PriceBook } from "@/lib/engine/billing/price-book";
import type { Dialect } from "@/lib/gateway/dialects/dialect";
import type { History, Keyed } from "@/lib/gateway/history";
import type { Part } from "@/lib/gateway/recall/api";
import type { Flag } from "@/lib/gateway/types";
import type { Experiment } from "../experiments/rows";
import type { Context } from "../service";
import type { Blocks } from "./blocks";
import type { Claim } from "./claim";
import type { Send } from "./open";

/** One request of an agent, on its way through the gateway. */
export interface Call {
  context: Context;
  experiment: Experiment;
  prices: PriceBook;
  /** A cap that refuses requests needs a limit on every reply. */
  hasHardCap: boolean;
  history: History<Dialect>;
  claim: Claim;
  /** Opened when first needed, which under an unchanged arm is once the request has gone. */
  blocks(): Promise<Blocks>;
  /** The way to the provider, and the key that its answers must not show. */
  upstream: { send: Send; apiKey: string };
  flags: Flag[];
  /** It only asks for a count of its tokens, so no text is written for it. */
  isFree?: true;
  /** Set once the recall tool is offered: the earlier replies to this request, which only recalled. */
  recalled?: Part[][];
  /** Fires when the agent hangs up. */
  signal: AbortSignal;
}

/** A body to send, and the blocks in it. */
export interface Attempt {
  json: Buffer;
  sent: Keyed[];
  isEdited: boolean;
  /** It asks for usage that the agent did not ask for. */
  hidesUsage: boolean;
}
