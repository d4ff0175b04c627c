export const ABSENT = -1;

/** A key is read four bytes at a time, so this many must follow it. They can hold anything. */
export const PADDING = 8;

/** A slot holds a key's first eight bytes, its length with the place of its other bytes in the pool, and its value. */
const SLOT_FIELDS = 4;
const LENGTH_BITS = 8;
const LONGEST_KEY = 2 ** LENGTH_BITS - 1;

/** By how many bytes are left, from -3 on: the bits of the next four that count. A branch would be mispredicted. */
const MASKS = Int32Array.from({ length: LONGEST_KEY + 4 }, (_, at) => 2 ** (8 * Math.max(0, Math.min(4, at - 3))) - 1);

/** Up to four bytes as a number. */
const wordAt = (bytes: DataView, from: number, to: number) =>
  bytes.getInt32(from, true) & (MASKS[to - from + 3] as number);

/**
 * A map from runs of bytes to whole numbers, of a fixed size. Unlike a `Map`, it needs no string to look one up, and
 * most keys are found in one read of memory.
 */
export class ByteMap {
  private readonly slots: Int32Array;
  private readonly pool: Int32Array;
  private size = 0;
  private poolEnd = 0;

  /** `capacity` is a power of two. */
  constructor(private readonly capacity: number) {
    this.slots = new Int32Array(2 * capacity * SLOT_FIELDS);
    this.pool = new Int32Array(2 * capacity);
  }

  get(bytes: DataView, from: number, to: number): number {
    if (to - from > LONGEST_KEY) return ABSENT;
    const slot = this.find(bytes, from, to);
    return this.slots[slot + 2] ? (this.slots[slot + 3] as number) : ABSENT;
  }

  /** Adds a key that is not empty, unless it is too long. A full map first forgets all that it holds. */
  add(bytes: DataView, from: number, to: number, value: number): void {
    const { slots, pool } = this;
    if (to - from > LONGEST_KEY) return;
    if (this.size === this.capacity || this.poolEnd + (to - from) / 4 > pool.length) {
      slots.fill(0);
      this.size = 0;
      this.poolEnd = 0;
    }
    const slot = this.find(bytes, from, to);
    slots[slot] = wordAt(bytes, from, to);
    slots[slot + 1] = wordAt(bytes, from + 4, to);
    slots[slot + 2] = (this.poolEnd << LENGTH_BITS) | (to - from);
    slots[slot + 3] = value;
    for (let at = from + 8; at < to; at += 4) pool[this.poolEnd++] = wordAt(bytes, at, to);
    this.size++;
  }

  /** The slot that holds this key, or else the free one in which it belongs. */
  private find(bytes: DataView, from: number, to: number): number {
    const { slots, pool } = this;
    const first = wordAt(bytes, from, to);
    const second = wordAt(bytes, from + 4, to);
    let hash = Math.imul(first, 0x9e3779b1) ^ second;
    for (let at = from + 8; at < to; at += 4)
      hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) ^ wordAt(bytes, at, to);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    const mask = slots.length - 1;
    for (let slot = Math.imul(hash >>> 12, SLOT_FIELDS) & mask; ; slot = (slot + SLOT_FIELDS) & mask) {
      const place = slots[slot + 2] as number;
      if (place === 0) return slot;
      if (slots[slot] !== first || slots[slot + 1] !== second || (place & LONGEST_KEY) !== to - from) continue;
      let at = from + 8;
      for (let word = place >> LENGTH_BITS; at < to && pool[word] === wordAt(bytes, at, to); word++) at += 4;
      if (at >= to) return slot;
    }
  }
}
