import type { Draft } from "@/lib/trace/builder";
import type { Usage } from "@/lib/trace/usage";
import type { LoggedCall } from "../../conversations";
import { conversationStart } from "../../dialects/exchange";
import { unlessZero } from "../../dialects/shared";
import type { Fields } from "../../fields";

/** One family of attribute names. Any of them can come in any envelope. */
export interface Vocabulary {
  /** The id and the label of the format. */
  id: string;
  label: string;
  /** What a span stands for. Null if it does not use these names. */
  kind(attributes: Fields): "call" | "tool" | "other" | null;
  call(attributes: Fields): LoggedCall;
}

/** The blocks of a list of messages. `opening` holds until the conversation starts. */
export function promptBlocks(messages: Fields[], blocks: (message: Fields, opening: boolean) => Draft[]): Draft[] {
  const start = conversationStart(messages);
  return messages.flatMap((message, index) => blocks(message, index < start));
}

type Counts = Record<"input" | "output" | "cacheRead" | "cacheWrite" | "reasoning", number | null>;

/** The input count includes cached tokens. One smaller than they are was copied from Anthropic, which leaves them out. */
export function spanUsage({ input, output, ...shares }: Counts): Usage | null {
  if (input === null) return null;
  const cached = (shares.cacheRead ?? 0) + (shares.cacheWrite ?? 0);
  const uncached = input < cached ? input : input - cached;
  return unlessZero({ ...shares, uncached, cacheWriteLong: 0, output: output ?? 0 });
}
