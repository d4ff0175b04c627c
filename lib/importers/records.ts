import { ImportError } from "./error";
import { LIMITS, STRING_BYTES, tooHeavy, tooLongForString, tooMany } from "./limits";
import { isTooHeavy } from "./weight";

/** A top-level JSON value, and the line on which it starts. */
export interface JsonRecord {
  line: number;
  value: unknown;
}

const EXCERPT_LEAD_CHARS = 10;
/** However deeply so much is nested, it takes little memory to parse it and then look. */
const UNSCANNED_BYTES = 2 ** 18;
const [NEWLINE, RETURN, SPACE, QUOTE, BACKSLASH] = [0x0a, 0x0d, 0x20, 0x22, 0x5c];
const opens = (byte: number | undefined) => byte === 0x7b || byte === 0x5b;
const closes = (byte: number | undefined) => byte === 0x7d || byte === 0x5d;
const decoder = new TextDecoder();

/** Reads JSON values one after another, however they are laid out in lines. The file is never one string. */
export function* readRecords(
  file: Uint8Array,
  warn: (message: string) => void,
  limits = LIMITS,
): Generator<JsonRecord> {
  // A Buffer searches and decodes natively.
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  let line = 1;
  let endOfLine = -1;
  let records = 0;
  for (let at = 0, start = skipBlank(bytes, 0); start < bytes.length; start = skipBlank(bytes, at)) {
    line += countNewlines(bytes, at, start);
    if (start > endOfLine) {
      endOfLine = lineEnd(bytes, start);
      const value = parseLine(bytes, start, endOfLine, limits.jsonDepth);
      if (value) {
        at = endOfLine;
        records += 1;
        yield { line, value };
        continue;
      }
    }
    const { end, ending } = scanValue(bytes, start, limits.jsonDepth);
    at = end;
    if (ending === "too-deep") throw tooMany(`The JSON value on line ${line}`, "jsonDepth", limits);
    if (end - start > STRING_BYTES) throw tooLongForString(`The JSON value on line ${line}`);
    if (isTooHeavy(bytes.subarray(start, end))) throw tooHeavy(`The JSON value on line ${line}`);
    if (ending === "unclosed" && records > 0 && skipBlank(bytes, lineEnd(bytes, start)) === bytes.length) {
      warn(`Line ${line}, the last, is cut off and was left out. The agent may still have been running.`);
      return;
    }
    const parsed = ending === "closed" ? parse(bytes, start, end) : { fault: FAULTS[ending], lines: 0 };
    if ("fault" in parsed) {
      throw new ImportError("malformed", `Line ${line + parsed.lines} is not valid JSON: ${parsed.fault}.`);
    }
    records += 1;
    yield { line, value: parsed.value };
    line += countNewlines(bytes, start, end);
  }
}

/** Most records are one short line, which needs no scan. Null leaves anything else, and every fault, to the scan. */
function parseLine(bytes: Buffer, start: number, end: number, maxDepth: number): object | null {
  const last = bytes[end - 1] === RETURN ? end - 2 : end - 1;
  if (end - start > UNSCANNED_BYTES || !opens(bytes[start]) || !closes(bytes[last])) return null;
  try {
    const value: object = JSON.parse(bytes.toString("utf8", start, end));
    // Each level takes two brackets.
    return end - start > 2 * maxDepth && isDeeper(value, maxDepth) ? null : value;
  } catch {
    return null;
  }
}

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  for (const item of Array.isArray(value) ? value : Object.values(value)) if (isDeeper(item, levels - 1)) return true;
  return false;
}

const FAULTS = {
  unclosed: "the value that starts there is cut off or never closed",
  "not-json": "it holds text outside any object or array",
};

type Parsed = { value: unknown } | { fault: string; lines: number };

function parse(bytes: Uint8Array, start: number, end: number): Parsed {
  const source = decoder.decode(bytes.subarray(start, end)).replaceAll("\0", "");
  try {
    return { value: JSON.parse(source) };
  } catch (error) {
    // V8 gives either a position or an excerpt. The excerpt may hold secrets, so it only serves to find the line.
    const { message } = error as SyntaxError;
    const [, reason, position] = /^([^"]*?) in JSON at position (\d+)/.exec(message) ?? [];
    const [, excerpt] = /, \.\.\."(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message) ?? [];
    const [token] = /^Unexpected token '[!-~]'/.exec(message) ?? ["Unexpected character"];
    const at = excerpt ? source.indexOf(excerpt) + EXCERPT_LEAD_CHARS : Number(position ?? 0);
    return {
      fault: (reason ?? token).replace(/^./, (first) => first.toLowerCase()),
      lines: source.slice(0, at).split("\n").length - 1,
    };
  }
}

type Ending = "closed" | "too-deep" | keyof typeof FAULTS;

/** For a request's body, which is one value and is parsed elsewhere. */
export function isTooDeep(json: Uint8Array): boolean {
  return scanValue(json, skipBlank(json, 0), LIMITS.jsonDepth).ending === "too-deep";
}

/** Finds where a value ends by matching brackets, before any of it is parsed. */
function scanValue(bytes: Uint8Array, start: number, maxDepth: number): { end: number; ending: Ending } {
  if (!opens(bytes[start])) return { end: start, ending: "not-json" };
  let depth = 0;
  let inString = false;
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at];
    if (inString) {
      if (byte === BACKSLASH) at++;
      // No string spans lines. Going on would read the next record inside out.
      else if (byte === QUOTE || byte === NEWLINE) inString = false;
    } else if (byte === QUOTE) inString = true;
    else if (opens(byte) && ++depth > maxDepth) return { end: start, ending: "too-deep" };
    else if (closes(byte) && --depth === 0) return { end: at + 1, ending: "closed" };
  }
  return { end: start, ending: "unclosed" };
}

/** Skips white space, the NULs that a crash leaves, and byte-order marks, which joined files have in the middle. */
export function skipBlank(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length) {
    if ((bytes[at] ?? 0) <= SPACE) at += 1;
    else if (bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf) at += 3;
    else break;
  }
  return at;
}

function lineEnd(bytes: Uint8Array, from: number): number {
  const end = bytes.indexOf(NEWLINE, from);
  return end === -1 ? bytes.length : end;
}

function countNewlines(bytes: Uint8Array, from: number, to: number): number {
  let newlines = 0;
  for (let at = from; at < to; at++) if (bytes[at] === NEWLINE) newlines++;
  return newlines;
}
