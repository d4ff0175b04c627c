import { ABSENT, ByteMap, PADDING } from "./byte-map";
import { packedVocabulary } from "./vocabulary";

const LONGEST_TOKEN_BYTES = 128;
/** A pair's key is its rank times this, plus its place, so that of equal pairs the first is the least. */
const PLACES = 2 ** 32;

function readRanks(): ByteMap {
  const ranks = new ByteMap(2 ** 18);
  const vocabulary = packedVocabulary();
  const bytes = Buffer.alloc(vocabulary.length + PADDING);
  const [view, end] = [new DataView(bytes.buffer), bytes.write(vocabulary, "base64")];
  for (let at = 0, rank = 0; at < end; rank++) {
    const next = at + 1 + view.getUint8(at);
    ranks.add(view, at + 1, next, rank);
    at = next;
  }
  return ranks;
}

let loaded: ByteMap | undefined;

function workspace(length: number) {
  return {
    /** For each part, by the place of its first byte: where the next one and the one before it start. */
    next: new Int32Array(length),
    previous: new Int32Array(length),
    /** A tournament of the pairs' keys, with the least at 1, so that a long piece does not take quadratic time. */
    tree: new Float64Array(2 * length),
  };
}

const SHORT = workspace(LONGEST_TOKEN_BYTES);

/** How many tokens a piece becomes: its bytes are joined, the pair of the lowest rank first, while any pair has one. */
export function mergedLength(bytes: DataView, from: number, to: number): number {
  loaded ??= readRanks();
  const ranks = loaded;
  if (ranks.get(bytes, from, to) !== ABSENT) return 1;
  const length = to - from;
  const { next, previous, tree } = length <= LONGEST_TOKEN_BYTES ? SHORT : workspace(length);

  const keyAt = (place: number) => {
    const second = next[place] as number;
    const rank = second < length ? ranks.get(bytes, from + place, from + (next[second] as number)) : ABSENT;
    return rank === ABSENT ? Infinity : rank * PLACES + place;
  };
  const play = (node: number) => {
    tree[node] = Math.min(tree[2 * node] as number, tree[2 * node + 1] as number);
  };
  const setKey = (place: number, key: number) => {
    tree[length + place] = key;
    for (let node = (length + place) >> 1; node > 0; node >>= 1) play(node);
  };

  for (let place = 0; place < length; place++) {
    next[place] = place + 1;
    previous[place] = place - 1;
  }
  for (let place = 0; place < length; place++) tree[length + place] = keyAt(place);
  for (let node = length - 1; node > 0; node--) play(node);

  let parts = length;
  for (; tree[1] !== Infinity; parts--) {
    // The low 32 bits.
    const place = (tree[1] as number) | 0;
    const joined = next[place] as number;
    const after = next[joined] as number;
    next[place] = after;
    if (after < length) previous[after] = place;
    setKey(joined, Infinity);
    setKey(place, keyAt(place));
    if (place > 0) setKey(previous[place] as number, keyAt(previous[place] as number));
  }
  return parts;
}
