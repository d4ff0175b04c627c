import { randomUUID } from "node:crypto";
import type { Rejection, Written } from "@/lib/engine/strategies/types";
import type { History, Keyed } from "@/lib/gateway/history";
import { bestMatch, type Candidate, signsOf } from "@/lib/gateway/match";
import type { Recording } from "@/lib/gateway/trace";
import type { ConversationOptions } from "./options";

/** About what each thing takes in memory, beside its text. */
export const BYTES = { conversation: 2_000, call: 1_000, entry: 150, character: 2, token: 8, reference: 8 };

export type Call = Recording["calls"][number] & Candidate & { at: number };

export interface Conversation {
  id: string;
  labels: ConversationOptions;
  outcome: number | null;
  calls: Call[];
  /** The o200k size of each block, by its key. */
  sizes: Map<string, number>;
  /** The pause before the first call whose history had this head. */
  pauses: Map<string, number | null>;
  texts: Map<string, Promise<Written | Rejection>>;
  /** These two stay empty unless traces are wanted. */
  blocks: Map<string, Keyed>;
  writer: Recording["writer"];
  bytes: number;
}

export interface Claim {
  conversation: Conversation;
  call: Call;
}

/** The conversations that are remembered. When they take too much room, those that waited longest are forgotten. */
export class Conversations {
  /** The most recently used comes last. */
  private readonly all = new Map<string, Conversation>();

  constructor(
    private readonly maxBytes: number,
    private readonly onForget: (conversation: Conversation) => void,
  ) {}

  /** Enters a request in the conversation that it goes on from, or in a new one. */
  claim(history: History, labels: ConversationOptions, within?: Conversation): Claim {
    const signs = signsOf(history);
    const named = within ?? (labels.conversation ? this.all.get(keyOf(labels.conversation)) : undefined);
    const isNamed = !!(within ?? labels.conversation);
    const sameLabels = JSON.stringify(labels);
    const open = isNamed ? [named ?? []].flat() : [...this.all.values()].reverse();
    const replies = new Set<string | null>(signs.replies.map(({ key }) => key));
    const candidates = open.flatMap((conversation) => {
      const calls = conversation.calls.filter(({ head, replyKey }) => signs.heads.has(head) || replies.has(replyKey));
      if (calls.length === 0 || (!isNamed && JSON.stringify(conversation.labels) !== sameLabels)) return [];
      return calls.reverse().map((call) => ({ ...call, call, conversation }));
    });
    const match = bestMatch(signs, candidates, isNamed);
    const before = match && (isNamed || match.isSure || match.isFree) ? match.call : null;

    const conversation = named ?? before?.conversation ?? blank();
    const { calls, pauses } = conversation;
    const goesOn = before && match?.isFree ? before.call : null;
    if (goesOn) goesOn.isLatest = false;
    const at = Date.now();
    const call: Call = {
      ...{ thread: goesOn?.thread ?? calls.length, isFirst: !goesOn || (goesOn.isFirst && goesOn.head === signs.head) },
      ...{ head: signs.head, replyKey: null, status: "pending", isLatest: true, at },
      ...{ answer: null, flags: [] },
    };
    calls.push(call);
    if (!pauses.has(call.head)) pauses.set(call.head, before && (at - before.at) / 1000);
    conversation.bytes += BYTES.call;
    const tags = labels.tags && { tags: { ...conversation.labels.tags, ...labels.tags } };
    conversation.labels = { ...conversation.labels, ...labels, ...tags };
    if (!within) this.use(conversation);
    return { conversation, call };
  }

  /** Forgets a named conversation, and gives it. */
  take(name: string): Conversation | undefined {
    const conversation = this.all.get(keyOf(name));
    this.all.delete(keyOf(name));
    return conversation;
  }

  private use(used: Conversation): void {
    const key = used.labels.conversation ? keyOf(used.labels.conversation) : used.id;
    this.all.delete(key);
    this.all.set(key, used);
    let bytes = 0;
    for (const conversation of this.all.values()) bytes += conversation.bytes;
    for (const [key, conversation] of this.all) {
      if (bytes <= this.maxBytes) return;
      bytes -= conversation.bytes;
      this.all.delete(key);
      this.onForget(conversation);
    }
  }
}

const keyOf = (name: string) => `named ${name}`;

function blank(): Conversation {
  return {
    ...{ id: randomUUID(), labels: {}, outcome: null, calls: [], bytes: BYTES.conversation },
    ...{ sizes: new Map(), pauses: new Map(), texts: new Map(), blocks: new Map() },
    writer: { model: "", exchanges: [] },
  };
}
