// Before it merges anything, o200k cuts a text into pieces with a regular expression. This makes the same cuts in
// UTF-8, without making a string of each piece.
import { PADDING } from "./byte-map";

const UPPER = 1;
const LOWER = 2;
const LETTER = 4;
const DIGIT = 8;
const SPACE = 16;
const NEWLINE = 32;
const SYMBOL = 64;
/** What a run of symbols takes along after it. */
const SYMBOL_TAIL = 128;

const SMALL_LETTER = LOWER | LETTER;

const CLASSES: [number, RegExp][] = [
  [UPPER, /[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]/u],
  [LOWER, /[\p{Ll}\p{Lm}\p{Lo}\p{M}]/u],
  [LETTER, /\p{L}/u],
  [DIGIT, /\p{N}/u],
  [SPACE, /\p{White_Space}/u],
  [NEWLINE, /[\r\n]/],
  [SYMBOL, /[^\p{White_Space}\p{L}\p{N}]/u],
  [SYMBOL_TAIL, /[\r\n/]/],
];
const CONTRACTION = /^'(?:[sdmtſ]|ll|ve|re)/i;
const [BLANK, APOSTROPHE] = [0x20, 0x27];

/** By code point. Every character is in some class, so 0 means that it has not been met yet. */
const known = new Uint8Array(0x110000);

function classify(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  const flags = CLASSES.reduce((all, [flag, pattern]) => (pattern.test(character) ? all | flag : all), 0);
  known[codePoint] = flags;
  return flags;
}

const classOf = (codePoint: number) => known[codePoint] || classify(codePoint);

/** Room for a text's bytes and their classes. */
export function workspace(length: number) {
  const [bytes, classes] = [Buffer.alloc(length + PADDING), new Uint8Array(length + PADDING)];
  return { bytes, view: new DataView(bytes.buffer), classes, classView: new DataView(classes.buffer) };
}

type Workspace = ReturnType<typeof workspace>;

const continues = (bytes: Buffer, at: number) => ((bytes[at] as number) & 0xc0) === 0x80;

function characterStart(bytes: Buffer, at: number): number {
  let start = at;
  while (continues(bytes, start)) start--;
  return start;
}

function characterEnd(bytes: Buffer, at: number): number {
  let end = at + 1;
  while (continues(bytes, end)) end++;
  return end;
}

/** The classes of two ASCII characters, by their bytes. */
const PAIRS = Uint16Array.from({ length: 0x8000 }, (_, pair) => classOf(pair & 0x7f) | (classOf(pair >> 8) << 8));

/** Gives each byte the classes of the character that it is part of. A zero in both arrays marks the end of the text. */
export function classifyBytes({ bytes, view, classes, classView }: Workspace, length: number): void {
  bytes[length] = 0;
  for (let at = 0; at < length; ) {
    const four = view.getInt32(at, true);
    if ((four & 0x80808080) === 0) {
      classView.setInt32(at, (PAIRS[four & 0xffff] as number) | ((PAIRS[four >> 16] as number) << 16), true);
      at += 4;
      continue;
    }
    let codePoint = four & 0xff;
    if (codePoint < 0x80) {
      classes[at++] = classOf(codePoint);
      continue;
    }
    const end = characterEnd(bytes, at);
    codePoint &= 0x7f >> (end - at);
    for (let next = at + 1; next < end; next++) codePoint = (codePoint << 6) | ((bytes[next] as number) & 0x3f);
    while (at < end) classes[at++] = classOf(codePoint);
  }
  classes[length] = 0;
}

function skip(classes: Uint8Array, from: number, flag: number): number {
  let at = from;
  while ((classes[at] as number) & flag) at++;
  return at;
}

/** The end of the last character of a class between two places, or `from` if there is none. */
function afterLast(classes: Uint8Array, from: number, to: number, flag: number): number {
  let at = to;
  while (at > from && !((classes[at - 1] as number) & flag)) at--;
  return at;
}

/** Capitals and then small letters, from `start`, which is `at` or one character on. It is `at` where no word starts. */
function wordEnd(classes: Uint8Array, at: number, start: number): number {
  const capitalsEnd = skip(classes, start, UPPER);
  const end = skip(classes, capitalsEnd, LOWER);
  if (end > capitalsEnd) return end;
  // Marks and letters without case count as both, so the last of them ends the word.
  const caselessEnd = afterLast(classes, at, capitalsEnd, LOWER);
  return caselessEnd > at || capitalsEnd === start ? caselessEnd : capitalsEnd;
}

const contractionLength = (bytes: Buffer, at: number) =>
  Buffer.byteLength(CONTRACTION.exec(bytes.toString("utf8", at, at + 3))?.[0] ?? "");

/** Where the piece that starts here ends. */
export function pieceEnd(bytes: Buffer, classes: Uint8Array, at: number): number {
  const first = classes[at] as number;
  // Most pieces are small letters, alone or after a blank.
  let end = bytes[at] === BLANK ? at + 1 : at;
  if (classes[end] === SMALL_LETTER) {
    while ((classes[++end] as number) & LOWER);
  } else end = wordEnd(classes, at, first & (LETTER | DIGIT | NEWLINE) ? at : characterEnd(bytes, at));
  if (end > at) return bytes[end] === APOSTROPHE ? end + contractionLength(bytes, end) : end;

  if (first & DIGIT) {
    for (let digits = 0; digits < 3 && (classes[end] as number) & DIGIT; digits++) end = characterEnd(bytes, end);
    return end;
  }
  const symbols = bytes[at] === BLANK ? at + 1 : at;
  if ((classes[symbols] as number) & SYMBOL) return skip(classes, skip(classes, symbols, SYMBOL), SYMBOL_TAIL);

  end = skip(classes, at, SPACE);
  const lineEnd = afterLast(classes, at, end, NEWLINE);
  if (lineEnd > at) return lineEnd;
  // The last of several spaces goes with what follows.
  const last = characterStart(bytes, end - 1);
  return classes[end] && last > at ? last : end;
}
