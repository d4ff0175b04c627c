import type { Fields } from "@/lib/engine/importers/fields";
import { HEADINGS } from "@/lib/engine/lab/protocol";
import { entryOf } from "@/lib/engine/lists";
import { FREE_BREAKPOINTS } from "@/lib/engine/replay/meter";
import type { Traits } from "@/lib/engine/strategies/types";
import type { Draft } from "@/lib/engine/trace/builder";
import type { PromptBlock } from "@/lib/engine/trace/prompt-block";
import type { Applied } from "./apply";
import type { Kept, Layout } from "./dialects/dialect";
import { type History, type Keyed, keyed, type Piece } from "./history";
import { MAX_MARKERS, markersIn, markersOf, unmarked, withLifetime } from "./markers";
import { withPinned } from "./pinned";

export interface Rendered {
  /** Null if the strategy changed nothing. */
  body: Fields | null;
  /** The blocks that it holds. */
  sent: Keyed[];
  /** The strategy wanted a cache breakpoint for which the agent's left no room. */
  lacksBreakpoint: boolean;
}

/** One message to send: the agent's with some of its slots, or a note of the gateway's. */
interface Outgoing {
  source: Fields;
  /** How many slots the source has. */
  slots: number;
  kept: Map<string, Kept>;
  /** The first piece of it that stays. A note has none. */
  piece?: Piece;
}

const LABELS: Partial<Record<PromptBlock["kind"], string>> = {
  state: HEADINGS.state,
  summary: HEADINGS.summary,
  reasoning: "You thought:",
  text: "You said:",
  "tool-call": "You called",
  "tool-result": "Result:",
};

function noteOf({ kind, tool, text }: PromptBlock): string {
  return [kind === "tool-call" ? `${LABELS[kind]} ${tool}:` : LABELS[kind], text].filter(Boolean).join("\n");
}

/** A block that cannot go out in its own message: its call is gone, or the prompt is restated as plain text. */
function isNote(block: PromptBlock, { draft, answers, pinned }: Piece, { restates }: Traits): boolean {
  if (pinned) return false;
  if (answers !== undefined && block.answers === undefined) return true;
  return restates === true && (answers !== undefined || draft.kind in LABELS);
}

const edits = new WeakMap<PromptBlock, Keyed>();

/** A piece with the text that a strategy gave it. A run that goes on keeps its blocks, so each is hashed once. */
function keyedAs(block: PromptBlock, { draft: { kind, tool, ref, injected } }: Piece): Keyed {
  return entryOf(edits, block, () => keyed({ kind, text: block.text, tool, ref, injected }));
}

function lay({ dialect, messages, pieces }: History, { blocks, origins }: Applied, traits: Traits) {
  const slots = messages.map(() => 0);
  for (const { message } of pieces) if (message >= 0) slots[message] = (slots[message] ?? 0) + 1;
  const outgoing: Outgoing[] = [];
  const sent: Keyed[] = [];
  const places = new Map<number, { at: number; kept: Kept }>();
  function keep(id: number, source: Fields, count: number, slot: string, kept: Kept, piece?: Piece) {
    if (outgoing.at(-1)?.source !== source) outgoing.push({ source, slots: count, kept: new Map(), piece });
    outgoing.at(-1)?.kept.set(slot, kept);
    places.set(id, { at: outgoing.length - 1, kept });
  }

  for (const block of withPinned(blocks, pieces)) {
    const piece = pieces[origins.get(block.id) ?? block.id];
    if (!piece || isNote(block, piece, traits)) {
      const image = piece?.draft.kind === "image" && !block.form ? piece.opaque : undefined;
      if (!image && block.text === "" && block.kind !== "tool-call" && block.kind !== "tool-result") continue;
      const text = noteOf(block);
      const draft: Draft = piece ? { kind: "user", text, injected: true } : { kind: block.kind as Draft["kind"], text };
      keep(block.id, dialect.note(image ?? text), 1, "0", {});
      sent.push(image && piece ? keyed({ ...piece.draft, ref: undefined }, image) : keyed(draft));
      continue;
    }
    const text = block.form && !piece.frozen ? block.text : undefined;
    sent.push(text === undefined ? piece : keyedAs(block, piece));
    const source = messages[piece.message];
    if (source) keep(block.id, source, slots[piece.message] ?? 0, piece.slot, { text }, piece);
  }
  return { outgoing, sent, places };
}

function isWhole({ slots, kept }: Outgoing): boolean {
  return kept.size === slots && [...kept.values()].every(({ text, marker }) => text === undefined && !marker);
}

const rewrites = new WeakMap<Piece, { kept: Outgoing["kept"]; message: Fields }>();

/** A message that shares its pieces with the last request, and is edited alike, is the same object again, whose bytes are known. */
function rewritten(dialect: Layout, { source, kept, piece }: Outgoing): Fields {
  const last = piece && rewrites.get(piece);
  const isPlain = [...kept.values()].every(({ marker }) => !marker);
  const isSame =
    isPlain &&
    last?.kept.size === kept.size &&
    [...kept].every(([slot, { text }]) => last.kept.has(slot) && last.kept.get(slot)?.text === text);
  if (isSame) return last.message;
  const message = dialect.write(source, kept);
  if (piece && isPlain) rewrites.set(piece, { kept, message });
  return message;
}

/** The messages whose markers can make way for a strategy's: the provider looks back from the last one anyway. */
function spare(messages: readonly Fields[], wanted: readonly (number | undefined)[]): number[] {
  const marked = messages.flatMap((message, at) => (markersIn(message).length > 0 ? at : []));
  return marked.slice(0, -1).filter((at) => !wanted.includes(at));
}

/** The request that holds a strategy's prompt. Whatever the strategy left alone goes out as the agent sent it. */
export function render(history: History, applied: Applied, traits: Traits): Rendered {
  const { dialect, body } = history;
  const { outgoing, sent, places } = lay(history, applied, traits);
  const write = (one: Outgoing) => (isWhole(one) ? one.source : rewritten(dialect, one));
  const messages = outgoing.map(write);

  const end = history.messages.findLast((message) => markersIn(message).length > 0);
  const isAtEnd = ({ id }: PromptBlock) => history.messages[history.pieces[id]?.message ?? -1] === end;
  const lostEnd = end && !traits.restates && !applied.blocks.some(isAtEnd);
  const asked = [...new Set(applied.breakpoints)].slice(-FREE_BREAKPOINTS);
  // The agent's last marker passes to whatever took the place of its message.
  if (lostEnd) asked.push(...[...places.keys()].filter((id) => history.pieces[id]?.slot !== "").slice(-1));
  // An agent that does not cache gets no breakpoint, or one arm alone would have a cache.
  const agents = asked.length > 0 ? markersOf(body) : [];
  const ids = agents.length > 0 ? asked : [];
  const wanted = ids.map((id) => places.get(id)?.at);
  let lacksBreakpoint = false;
  for (const id of ids.reverse()) {
    const place = places.get(id);
    const one = place && outgoing[place.at];
    // Reasoning takes no marker.
    if (!one || history.pieces[applied.origins.get(id) ?? id]?.draft.kind === "reasoning") continue;
    if (markersOf({ ...body, messages }).length - spare(messages, wanted).length >= MAX_MARKERS) {
      lacksBreakpoint ||= id === ids[0];
      continue;
    }
    // Longer lifetimes must come first, which holds if it takes that of the marker after it.
    const [after] = markersIn([...messages.slice(place.at), { cache_control: body.cache_control }]);
    place.kept.marker = after ?? agents.at(-1);
    messages[place.at] = write(one);
  }
  for (const at of ids.length > 0 ? spare(messages, wanted) : [])
    if (markersOf({ ...body, messages }).length > MAX_MARKERS) messages[at] = unmarked(messages[at] ?? {});

  const marked = applied.breakpoints.slice(-FREE_BREAKPOINTS).map((id) => places.get(id)?.at);
  const laid = outgoing.map(({ source }, at) => ({
    source,
    message: messages[at] ?? source,
    isBreakpoint: marked.includes(at),
  }));
  const final = dialect.finish?.(laid, history) ?? messages;
  const isSame = final.length === history.messages.length && final.every((m, at) => m === history.messages[at]);
  const edited = isSame ? null : { ...body, [dialect.list]: final };
  const { cacheLifetime } = traits;
  return { body: cacheLifetime ? withLifetime(edited ?? body, cacheLifetime) : edited, sent, lacksBreakpoint };
}
