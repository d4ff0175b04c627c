import { uniqueId } from "@/lib/engine/importers/dialects/shared";
import type { Fields } from "@/lib/engine/importers/fields";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import { type History, isAction, replyKeyOf, shortHash } from "../history";
import { BREAK, CALL, isRecallPart, type Part, RECALL } from "./api";

// Shorter text can recur in a conversation by chance.
const DISTINCT_CHARS = 60;
/** Some servers name a call by its tool and a counter. */
const RANDOM_ID = /^[\w-]{20,}$/;

/**
 * One of the provider's replies that make up a reply of the gateway's. The agent keeps all of it but the recalls, so
 * no text or reasoning has to be stored.
 */
export interface Round {
  /** How much it has of each kind of part. */
  sizes: Record<string, number>;
  /** `at` is the place among its calls. */
  recalls: { at: number; value: Fields }[];
}

const sizeOf = ({ value, isText, isStart }: Part) => (isText ? `${value.text}`.length : isStart ? 0 : 1);
const isCallPart = ({ kind }: Part) => kind === CALL || kind === RECALL;

/** A mask would break a signature, and nobody can read one. */
const masking = (key: string, value: unknown) =>
  typeof value === "string" && !/signature/i.test(key) ? maskSecrets(value).text : value;

export function roundOf(parts: Part[]): Round {
  const sizes: Round["sizes"] = {};
  for (const part of parts) if (!isCallPart(part)) sizes[part.kind] = (sizes[part.kind] ?? 0) + sizeOf(part);
  const recalls = parts.filter(isCallPart).flatMap((part, at) => (isRecallPart(part) ? { at, value: part.value } : []));
  return { sizes, recalls: JSON.parse(JSON.stringify(recalls, masking)) };
}

/** A round's share of a reply as the agent sent it back, and the rest. */
function take(parts: Part[], { sizes }: Round): [taken: Part[], rest: Part[]] {
  const left = { ...sizes };
  const [taken, rest]: [Part[], Part[]] = [[], []];
  for (const part of parts) {
    const [room, size] = [left[part.kind] ?? 0, sizeOf(part)];
    left[part.kind] = room - size;
    if (room <= 0) rest.push(part);
    else if (size <= room) taken.push(part);
    else {
      const { type, thought, text } = part.value;
      taken.push({ ...part, value: { type, thought, text: `${text}`.slice(0, room).toWellFormed() } });
      const after = `${text}`.slice(room).toWellFormed();
      const own = after.startsWith(BREAK) ? after.slice(BREAK.length) : after;
      if (own) rest.push({ ...part, value: { ...part.value, text: own } });
    }
  }
  return [taken, rest];
}

function withRecalls(parts: Part[], { recalls }: Round): Part[] {
  const all = [...parts];
  for (const { at, value } of recalls) {
    const later = all.filter(isCallPart)[at];
    all.splice(later ? all.indexOf(later) : all.length, 0, { kind: RECALL, value });
  }
  return all;
}

/** The provider's replies again, from the one that the agent was given. */
export function unspliced(parts: Part[], rounds: Round[]): Part[][] {
  let rest = parts;
  return rounds.map((round, index) => {
    if (index === rounds.length - 1) return withRecalls(rest, round);
    const [taken, after] = take(rest, round);
    rest = after;
    return withRecalls(taken, round);
  });
}

/** By step: what tells its reply in later requests. Agents reword a call's arguments, so its id goes first. */
export function anchorsOf({ dialect, pieces, messages }: History): Map<number, string> {
  const anchors = new Map<number, string>();
  let before = "";
  for (const { draft, step, message, head } of pieces) {
    if (!dialect.isReply(messages[message] ?? {})) before = head;
    else if (isAction(draft)) {
      const isDistinct = draft.kind === "text" && draft.text.length >= DISTINCT_CHARS;
      anchors.set(
        step,
        shortHash(
          uniqueId(RANDOM_ID.exec(draft.ref ?? "")?.[0] ?? null) ??
            `${isDistinct ? "" : before} ${replyKeyOf(draft, "")}`,
        ),
      );
    }
  }
  return anchors;
}
