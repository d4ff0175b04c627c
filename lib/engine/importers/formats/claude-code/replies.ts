import { datedId } from "@/lib/engine/trace/call-keys";
import type { Call } from "@/lib/engine/trace/types";
import { promptTokens, type Usage } from "@/lib/engine/trace/usage";
import { parts } from "../../dialects/shared";
import { type Fields, fields, text, time } from "../../fields";

/** A provider's ids are long and random. */
const UNIQUE_ID_CHARS = 16;

const PARTIAL = { outputPartial: true } as const;

type Billed = Pick<Call, "id" | "usage">;

interface Reply<Held extends Billed = Billed> {
  call: Held;
  id: string;
  requestId: string | null;
  loggedAt: number | null;
  hasStopped: boolean;
  /** How many inputs, and how many of them other than tool results, its context had had at its latest row. */
  inputs: number;
  messages: number;
}

/** The ids of all the replies in a log. A relay can give every reply the same one. */
export class ReplyIds {
  private readonly replies: Reply[] = [];
  private readonly repeated = new Set<string>();

  add(reply: Reply, isRepeat: boolean): void {
    this.replies.push(reply);
    if (isRepeat) this.repeated.add(reply.id);
  }

  isUnique({ id, requestId }: Pick<Reply, "id" | "requestId">): boolean {
    return !this.repeated.has(id) && (requestId !== null || id.length >= UNIQUE_ID_CHARS);
  }

  /** Once the whole log is read, gives each call an id that only its copies share. */
  assign(): void {
    for (const reply of this.replies) {
      reply.call.id = this.isUnique(reply) ? reply.id : datedId(reply.id, reply.loggedAt);
    }
  }
}

/** Groups one context's rows into calls. A reply is logged as a row for each block, and every row repeats the usage. */
export class Replies<Held extends Billed> {
  private readonly latest = new Map<string, Reply<Held>>();
  private readonly byTime = new Map<string, Reply<Held>>();
  private inputs = 0;
  private messages = 0;

  constructor(private readonly ids: ReplyIds) {}

  noteInput(content: unknown): void {
    this.inputs++;
    if (!parts(content).some(({ type }) => type === "tool_result")) this.messages++;
  }

  /** The call that a row belongs to, with the best usage so far. */
  callOf(row: Fields, usage: Usage | null, start: () => Held): Held {
    const message = fields(row.message);
    const id = text(message.id) ?? text(row.requestId);
    const call = id === null ? start() : this.replyOf(id, row, usage, start).call;
    if (usage && usage.output >= (call.usage?.output ?? 0)) {
      const earlier = call.usage;
      // Rows start with the count at the opening of the stream. Only a stop reason or a rise shows the final one.
      const isFinal = message.stop_reason || (earlier && (usage.output > earlier.output || !earlier.outputPartial));
      call.usage = isFinal ? usage : Object.assign({}, usage, PARTIAL);
    }
    return call;
  }

  private replyOf(id: string, row: Fields, usage: Usage | null, start: () => Held): Reply<Held> {
    const [requestId, loggedAt] = [text(row.requestId), time(row.timestamp)];
    const stamp = `${id} ${loggedAt} ${usage && promptTokens(usage)}`;
    const latest = this.latest.get(id);
    let reply = latest && this.continues(latest, requestId, usage) ? latest : this.byTime.get(stamp);
    if (!reply) {
      reply = { call: start(), id, requestId, loggedAt, hasStopped: false, inputs: 0, messages: 0 };
      this.ids.add(reply, latest !== undefined);
      this.latest.set(id, reply);
    }
    if (loggedAt !== null) this.byTime.set(stamp, reply);
    reply.hasStopped ||= Boolean(fields(row.message).stop_reason);
    reply.inputs = this.inputs;
    reply.messages = this.messages;
    return reply;
  }

  /** Tool results can come between a reply's rows, and some providers state the prompt's size only in its last. */
  private continues(reply: Reply, requestId: string | null, usage: Usage | null): boolean {
    const held = reply.call.usage;
    const isSameSize = !usage || !held || promptTokens(usage) === promptTokens(held);
    const isUnique = this.ids.isUnique(reply);
    if (requestId !== null && reply.requestId !== null && requestId !== reply.requestId) return isUnique && isSameSize;
    if (isSameSize) return isUnique || reply.messages === this.messages;
    return !reply.hasStopped && (reply.inputs === this.inputs || (isUnique && requestId !== null));
  }
}
