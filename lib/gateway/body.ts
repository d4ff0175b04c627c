import { randomUUID } from "node:crypto";
import { type Fields, fields, isFields, list as listIn } from "@/lib/engine/importers/fields";
import { COMMA, LIST, scanValue, skipBlank } from "@/lib/engine/importers/json/scan";
import { entryOf } from "@/lib/engine/lists";
import type { Layout } from "./dialects/dialect";

const END_LIST = 0x5d;
/** Stands for the list while the rest of a body is parsed. No request can hold it. */
const PLACE = randomUUID();

/** A request's JSON, with where each of its messages stands in it. */
export interface Split {
  json: Buffer;
  body: Fields;
  items: { start: number; end: number; message: Fields }[];
}

/** Only what JSON allows between values. */
function skipSpace(json: Buffer, from: number): number {
  let at = from;
  while (json[at] === 0x20 || json[at] === 0x0a || json[at] === 0x0d || json[at] === 0x09) at++;
  return at;
}

function listStart(json: Buffer, name: string): number | null {
  const key = `"${name}":`;
  for (let at = json.indexOf(key); at >= 0; at = json.indexOf(key, at + 1)) {
    const start = skipSpace(json, at + key.length);
    if (json[start] === LIST) return start;
  }
  return null;
}

/**
 * Parses a body one message at a time. Given the bytes up to the first reply, `earlierWith` finds the request before
 * it. A message that is as it was there is not parsed again: it is the very same object. Null for a body that is laid
 * out in any unusual way, is nested too deeply or is not valid.
 */
export function splitBody(
  json: Buffer,
  { list, isReply }: Layout,
  maxDepth: number,
  earlierWith: (opening: Buffer) => Split | undefined,
): Split | null {
  const first = listStart(json, list);
  if (first === null) return null;
  const items: Split["items"] = [];
  let earlier: Split | undefined;
  let isOpening = true;

  function knownAt(index: number, start: number) {
    const was = earlier?.items[index];
    if (!was) return null;
    const end = start + was.end - was.start;
    const isSame = end <= json.length && earlier?.json.compare(json, start, end, was.start, was.end) === 0;
    return isSame ? { start, end, message: was.message } : null;
  }

  function parsedAt(start: number) {
    const scan = scanValue(json, start, json.length, maxDepth - 2);
    return (
      scan.ending === "closed" && { start, end: scan.end, message: JSON.parse(json.toString("utf8", start, scan.end)) }
    );
  }

  try {
    let at = first;
    do {
      const start = skipSpace(json, at + 1);
      const item = knownAt(items.length, start) ?? parsedAt(start);
      if (!item) return null;
      items.push(item);
      at = skipSpace(json, item.end);
      if (!isOpening || !isReply(fields(item.message))) continue;
      isOpening = false;
      earlier = earlierWith(json.subarray(first, item.end));
      for (const [index, opening] of items.entries()) items[index] = knownAt(index, opening.start) ?? opening;
    } while (json[at] === COMMA);
    if (json[at] !== END_LIST) return null;

    const rest = Buffer.concat([json.subarray(0, first), Buffer.from(`"${PLACE}"`), json.subarray(at + 1)]);
    if (scanValue(rest, skipBlank(rest, 0), rest.length, maxDepth).ending !== "closed") return null;
    const body = fields(JSON.parse(rest.toString()));
    // Else the list was some other one of that name.
    if (body[list] !== PLACE) return null;
    return { json, body: { ...body, [list]: items.map(({ message }) => message) }, items };
  } catch {
    return null;
  }
}

const written = new WeakMap<Fields, Buffer>();

/** The bytes of `JSON.stringify(body)`. A message that an earlier body held is not written again. */
export function writeBody(body: Fields, { list }: Layout): Buffer {
  const messages = listIn(body[list]);
  if (messages.length === 0 || !messages.every(isFields)) return Buffer.from(JSON.stringify(body));
  const [before, after] = JSON.stringify({ ...body, [list]: PLACE }).split(`"${PLACE}"`);
  const items = messages.map((message) => entryOf(written, message, () => Buffer.from(`,${JSON.stringify(message)}`)));
  const [first, ...rest] = items as [Buffer, ...Buffer[]];
  return Buffer.concat([Buffer.from(`${before}[`), first.subarray(1), ...rest, Buffer.from(`]${after}`)]);
}
