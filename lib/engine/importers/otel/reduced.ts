import { keyedHash } from "@/lib/engine/trace/figures/keyed";
import { kindOf, readCall, vocabularyOf } from "./calls";
import type { Span } from "./spans";
import { REDUCED, readingOf } from "./vocabularies/reduced";

/** A run's own sums, against which ours are checked. */
const TOTAL = /^gen_ai\.aggregated_usage\.(in|out)put_tokens$/;

/**
 * A span that gives the same bill, with what was read from it in place of its attributes. A block's figures depend on
 * the whole conversation, which one span does not hold, so it has no blocks.
 */
export function spanWithoutText(span: Span, hashKey: string): Span {
  const known = readingOf(span.attributes);
  if (known && Object.keys(span.attributes).every((name) => name === REDUCED || TOTAL.test(name))) return span;
  const [vocabulary, call] = [vocabularyOf(span), readCall(span)];
  const reading = known ?? {
    vocabulary: vocabulary?.id,
    kind: kindOf(span),
    facts: call?.facts,
    hadPrompt: call ? call.prompt.length > 0 : undefined,
    reply: call?.replyKey ? keyedHash(hashKey)(call.replyKey) : undefined,
  };
  const totals = Object.entries(span.attributes).filter(([name, value]) => TOTAL.test(name) && Number(value) >= 0);
  return { ...span, attributes: { ...Object.fromEntries(totals), [REDUCED]: JSON.stringify(reading) } };
}
