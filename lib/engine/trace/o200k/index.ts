import { ABSENT, ByteMap } from "./byte-map";
import { mergedLength } from "./merge";
import { classifyBytes, pieceEnd, workspace } from "./pieces";

/** The counts of recent pieces. */
const counts = new ByteMap(2 ** 16);

function pieceTokens(view: DataView, from: number, to: number): number {
  let count = counts.get(view, from, to);
  if (count === ABSENT) {
    count = mergedLength(view, from, to);
    counts.add(view, from, to, count);
  }
  return count;
}

/**
 * The same for the latest pieces of up to seven bytes, in a table that stays in the processor's cache. A slot holds
 * four bytes, and then the other three with the length and the count.
 */
const LATEST = new Int32Array(2 ** 16);
/** By a piece's length, the bits that count of its first four bytes, and at 8 more those of the rest. */
const MASKS = Int32Array.from(
  { length: 16 },
  (_, at) => 2 ** (8 * Math.min(4, at < 8 ? at : Math.max(0, at - 12))) - 1,
);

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
  // In a bundle a module's constants are variables, which a loop would read again at each turn.
  const latest = LATEST;
  const masks = MASKS;
  let tokens = 0;
  for (let at = 0, end = 0; at < length; at = end) {
    end = pieceEnd(bytes, classes, at);
    const size = end - at;
    if (size > 7) {
      tokens += pieceTokens(view, at, end);
      continue;
    }
    const head = view.getInt32(at, true) & (masks[size] as number);
    const rest = (view.getInt32(at + 4, true) & (masks[size + 8] as number)) | (size << 24);
    const slot = (Math.imul(Math.imul(head, 0x9e3779b1) ^ rest, 0x85ebca6b) >>> 17) << 1;
    if (latest[slot] !== head || ((latest[slot + 1] as number) & 0x7ffffff) !== rest) {
      latest[slot] = head;
      latest[slot + 1] = rest | (pieceTokens(view, at, end) << 27);
    }
    tokens += (latest[slot + 1] as number) >> 27;
  }
  return tokens;
}
