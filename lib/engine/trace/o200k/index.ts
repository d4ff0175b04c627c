import { ABSENT, ByteMap } from "./byte-map";
import { mergedLength } from "./merge";
import { classifyBytes, pieceEnd, workspace } from "./pieces";

/** The counts of recent pieces. */
const counts = new ByteMap(2 ** 16);

const SHORT_CHARS = 2 ** 16;
/** A character takes three bytes at most. */
const SHORT = workspace(3 * SHORT_CHARS);

/**
 * A text's length in o200k tokens, in which markers such as <|endoftext|> are ordinary text. This takes only the
 * vocabulary from gpt-tokenizer 4.1, whose own count takes over twice the CPU time on 9 MB of public logs.
 */
export function textTokens(text: string): number {
  const room = text.length <= SHORT_CHARS ? SHORT : workspace(Buffer.byteLength(text));
  const { bytes, view, classes } = room;
  const length = bytes.write(text);
  classifyBytes(room, length);
  let tokens = 0;
  for (let at = 0; at < length; ) {
    const end = pieceEnd(bytes, classes, at);
    let count = end - at === 1 ? 1 : counts.get(view, at, end);
    if (count === ABSENT) {
      count = mergedLength(view, at, end);
      counts.add(view, at, end, count);
    }
    tokens += count;
    at = end;
  }
  return tokens;
}
