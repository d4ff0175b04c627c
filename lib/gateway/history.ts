import { hash } from "node:crypto";
import { conversationStart } from "@/lib/engine/importers/dialects/exchange";
import { setupBlocks } from "@/lib/engine/importers/dialects/messages";
import { type Fields, fields, list } from "@/lib/engine/importers/fields";
import { OPENING_FENCE } from "@/lib/engine/importers/formats/mini-swe-agent";
import { keyOf } from "@/lib/engine/importers/rebuild/entries";
import type { Draft } from "@/lib/engine/trace/builder";
import type { Found, Layout } from "./dialects/dialect";

export interface Keyed {
  draft: Draft;
  /** A hash of its content. A cache marker is no part of that. */
  key: string;
}

/** A block of a request. Its id is its position among the pieces. */
export interface Piece extends Found, Keyed {
  /** The position of its message, or -1 for what the request holds beside them. */
  message: number;
  step: number;
  /** On a result: the id of its call. */
  answers?: number;
  /** A hash of the conversation up to here. The setup and reasoning are left out, since agents vary them. */
  head: string;
}

export interface History<Api extends Layout = Layout> {
  dialect: Api;
  body: Fields;
  model: string;
  /** The agent's name for this context. Empty if it gives none. */
  context: string;
  messages: Fields[];
  pieces: Piece[];
}

export const shortHash = (text: string) => hash("sha256", text, "base64url").slice(0, 20);

export function keyed(draft: Draft, opaque?: Fields): Keyed {
  const { kind, tool, ref, sealed, injected, text } = draft;
  const rest = JSON.stringify([kind, tool, ref, sealed, injected, opaque && { ...opaque, cache_control: undefined }]);
  return { draft, key: shortHash(rest + text) };
}

/** Tells a reply by its last block, in whatever spacing a client sends it back. */
export function replyKeyOf(draft: Draft, context: string): string {
  return shortHash(`${context}${draft.ref} ${keyOf(draft)}`);
}

export const isAction = ({ kind }: Draft) => kind === "text" || kind === "tool-call" || kind === "summary";

const COMMAND = "command";

/** Without tool calling, a reply that holds a fenced command is a call, and the message after it is its result. */
export function asCommand(pieces: readonly Piece[], draft: Draft): Draft {
  const isFenced = draft.kind === "text" && OPENING_FENCE.test(draft.text);
  const isCommand = isFenced && !pieces.some((piece) => piece.draft.kind === "tools");
  return isCommand ? { kind: "tool-call", text: draft.text, tool: "bash", ref: COMMAND } : draft;
}

/** The pieces of the messages with which both start, if nothing else that they depend on has changed. */
function sharedPieces(earlier: History, { dialect, model, context, messages, pieces: setup }: History): Piece[] {
  const isAlike =
    earlier.dialect === dialect &&
    earlier.model === model &&
    earlier.context === context &&
    earlier.pieces.findIndex(({ message }) => message >= 0) === setup.length &&
    setup.every(({ draft }, id) => draft.kind === earlier.pieces[id]?.draft.kind);
  if (!isAlike) return [];
  const changed = earlier.messages.findIndex((message, index) => message !== messages[index]);
  return earlier.pieces.filter(({ message }) => message >= 0 && (changed < 0 || message < changed));
}

/**
 * Reads a request's blocks, and where each stands. Where it starts with the very objects that `earlier` did, it shares
 * their pieces, so neither may be changed.
 */
export function readHistory<Api extends Layout>(
  dialect: Api,
  body: Fields,
  model: string,
  earlier?: History,
): History<Api> {
  const listed = body[dialect.list];
  const messages = typeof listed === "string" ? [dialect.note(listed)] : list(listed).map(fields);
  const context = dialect.contextOf?.(body) ?? "";
  const start = conversationStart(messages);
  const pieces: Piece[] = [];
  const calls = new Map<string | undefined, number>();
  let [step, head] = [0, ""];

  function add(found: Found, message: number) {
    const follows = pieces.at(-1)?.draft;
    const isOutput = follows?.ref === COMMAND && follows.kind === "tool-call" && found.draft.kind === "user";
    const draft: Draft = isOutput
      ? { kind: "tool-result", text: found.draft.text, ref: COMMAND }
      : asCommand(pieces, found.draft);
    const { key } = keyed(draft, found.opaque);
    if (message >= start && draft.kind !== "reasoning") head = shortHash((head || context) + key);
    if (draft.kind === "tool-call") calls.set(draft.ref, pieces.length);
    const isResult = draft.kind === "tool-result" || (draft.kind === "image" && draft.ref !== undefined);
    const answers = isResult ? calls.get(draft.ref) : undefined;
    // Field by field: spreading objects of many shapes is slow, and this runs for every block of every request.
    pieces.push({
      slot: found.slot,
      opaque: found.opaque,
      frozen: found.frozen,
      pinned: found.pinned,
      draft,
      key,
      message,
      step,
      head,
      answers,
    });
  }

  for (const draft of setupBlocks(body)) add({ draft, slot: "" }, -1);
  const history = { dialect, body, model, context, messages, pieces };
  for (const piece of earlier ? sharedPieces(earlier, history) : []) {
    if (piece.draft.kind === "tool-call") calls.set(piece.draft.ref, pieces.length);
    pieces.push(piece);
    ({ step, head } = piece);
  }
  for (let index = (pieces.at(-1)?.message ?? -1) + 1; index < messages.length; index++) {
    const message = messages[index] ?? {};
    const isReply = dialect.isReply(message);
    if (isReply && !dialect.isReply(messages[index - 1] ?? {})) step++;
    const found = dialect.read(message, index < start, model);
    // A message with nothing in it still has to go out.
    const blank: Found = { draft: { kind: isReply ? "text" : "user", text: "" }, slot: "", frozen: true };
    for (const one of found.length > 0 ? found : [blank]) add(one, index);
  }
  return history;
}

/** Starts the name that tells an encrypted summary from the one before it. */
export const ENCRYPTED = "[Encrypted: ";
