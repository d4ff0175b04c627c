import { type Fields, isFields } from "@/lib/engine/importers/fields";

/**
 * A piece of a reply. Clients regroup the kinds of piece and join texts, but keep the order within a kind, so a
 * place in a reply is an amount of each kind.
 */
export interface Part {
  kind: string;
  value: Fields;
  /** Its `text` counts in characters, and can be split. Any other part counts as one. */
  isText?: true;
  /** It is the start of the next part of its kind, and counts as nothing. */
  isStart?: true;
}

/** The kinds of a call that the agent must answer, and of one that the gateway answers. */
export const [CALL, RECALL] = ["call", "recall"];
/** Goes between the texts of two replies, in an API whose clients join them. */
export const BREAK = "\n\n";

export const isRecallPart = ({ kind }: Part) => kind === RECALL;

export const shownOf = (replies: Part[][]) => replies.flat().filter((part) => !isRecallPart(part));
/** It calls a tool of the agent's. */
export const acts = (parts: Part[]) => parts.some(({ kind }) => kind === CALL);

/** Makes one stream of several replies' events, without the recalls. */
export interface Splicer {
  /** What to send now. It keeps back what would end the reply. */
  pass(event: Fields): Fields[];
  /** Another reply follows. */
  next(): Fields[];
  /** What ends the reply. */
  end(isActing: boolean): Fields[];
  fail(error: Fields): Fields;
}

/** How an API offers a tool, calls it and answers it. */
export interface RecallApi {
  /** The request with the tool. Null if it has no tools to put it beside, or names those that must be used. */
  offer(body: Fields): Fields | null;
  partsOf(reply: Fields[]): Part[];
  /** `like` is a message of the agent's, whose other fields stay. */
  replyOf(parts: Part[], like?: Fields): Fields[];
  inputOf(recall: Fields): unknown;
  /** The messages that follow a reply, with a recall's result at this place among the results. */
  answering(following: Fields[], at: number, recall: Fields, text: string): Fields[];
  /** Does for a request's messages what the agent would have done, had it added the newest itself. */
  mend?(messages: Fields[], body: Fields): Fields[];
  /** The reply in a response, as messages of a request. */
  replyIn(response: Fields): Fields[];
  /** A stream as a response, with all that `replyIn` needs. */
  join(events: Fields[]): Fields;
  /** The last response, with all the replies in place of its own, and no recall. */
  respond(response: Fields, replies: Part[][]): Fields;
  splicer(): Splicer;
}

export function parsed(json: unknown): Fields {
  try {
    const value = typeof json === "string" ? JSON.parse(json) : json;
    return isFields(value) ? value : {};
  } catch {
    return {};
  }
}

/** Numbers what the agent is shown from zero, over all replies. */
export class Renumbering {
  private shown = 0;
  private readonly places = new Map<unknown, number | null>();

  /** Null for a piece that is hidden. `hides` counts when the piece is first seen. */
  placeOf(index: unknown, hides: boolean): number | null {
    if (!this.places.has(index)) this.places.set(index, hides ? null : this.shown++);
    return this.places.get(index) ?? null;
  }

  nextReply(): void {
    this.places.clear();
  }
}
