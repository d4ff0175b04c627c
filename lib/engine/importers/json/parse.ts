import { closes, opens, RETURN } from "./scan";

const EXCERPT_LEAD_CHARS = 10;
/** However deeply so much is nested, it takes little memory to parse it and then look. */
const UNSCANNED_BYTES = 2 ** 18;
const decoder = new TextDecoder();

/** Most records are one short line, which needs no scan. Null leaves anything else, and every fault, to the scan. */
export function parseLine(bytes: Buffer, start: number, end: number, maxDepth: number): object | null {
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

export function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((item) => isDeeper(item, levels - 1));
  for (const key in value) if (isDeeper((value as Record<string, unknown>)[key], levels - 1)) return true;
  return false;
}

/** A fault lies `lines` below the value's start. */
export type Parsed = { value: unknown } | { fault: string; lines: number };

export function parse(bytes: Uint8Array, start: number, end: number): Parsed {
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
