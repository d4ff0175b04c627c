import { streamEvents } from "@/lib/engine/importers/dialects/streams";
import { type Fields, fields, fieldsIn } from "@/lib/engine/importers/fields";
import { RECALL_ROUNDS } from "@/lib/engine/strategies/recall/answer";
import { RECALL_TOOL } from "@/lib/engine/strategies/recall/tool";
import type { Dialect } from "../dialects/dialect";
import { acts, isRecallPart, type Part, parsed, type RecallApi } from "./api";

// Inside a string, these quotes would be escaped.
const NAMED = new RegExp(`"name":\\s*"${RECALL_TOOL.name}"`);
const DONE = /^data:\s*\[DONE\]/m;

export const namesRecall = (json: string) => NAMED.test(json);

/** What splicing needs of the gateway. */
export interface Asking {
  api: RecallApi;
  dialect: Dialect;
  /** Answers the recalls of the replies so far, and asks the provider again. */
  again(replies: Part[][]): Promise<Response>;
  /** Called before the agent can tell that a reply with recalls is over. It must not throw. */
  keep(replies: Part[][]): Promise<unknown>;
}

function goesOn(replies: Part[][]): boolean {
  const parts = replies.at(-1) ?? [];
  return parts.some(isRecallPart) && !acts(parts) && replies.length <= RECALL_ROUNDS;
}

async function finish({ keep }: Asking, replies: Part[][]): Promise<void> {
  if (replies.flat().some(isRecallPart)) await keep(replies);
}

async function spliceWhole(first: Response, asking: Asking): Promise<Response> {
  const { api } = asking;
  const replies: Part[][] = [];
  for (let response = first; ; response = await asking.again(replies)) {
    if (!response.ok) return response;
    const json = await response.text();
    if (replies.length === 0 && !namesRecall(json)) return new Response(json, response);
    // Gemini answers with a list where a stream is asked for without server-sent events.
    const isList = json.trimStart().startsWith("[");
    const body = isList ? api.join(fieldsIn(JSON.parse(json))) : parsed(json);
    replies.push(api.partsOf(api.replyIn(body)));
    if (goesOn(replies)) continue;
    await finish(asking, replies);
    const spliced = api.respond(body, replies);
    return new Response(JSON.stringify(isList ? [spliced] : spliced), response);
  }
}

const toEvent = (event: Fields) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;

function eventsIn(raw: string): Fields[] {
  try {
    return streamEvents(raw);
  } catch {
    return [];
  }
}

/** The text of each event, with the blank line that ends it. */
async function* framed({ body }: Response): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let pending = "";
  for await (const chunk of body ?? []) {
    const events = `${pending}${decoder.decode(chunk, { stream: true })}`.split(/(?<=\n\r?\n)/);
    pending = /\n\r?\n$/.test(events.at(-1) ?? "") ? "" : (events.pop() ?? "");
    yield* events;
  }
  if (pending) yield pending;
}

/** Until an event names the tool, they go on in the provider's bytes. */
async function* spliceEvents(first: Response, asking: Asking): AsyncGenerator<string> {
  const { api, dialect } = asking;
  const splicer = api.splicer();
  const replies: Part[][] = [];
  let isSpliced = false;
  for (let response = first; ; ) {
    const events: Fields[] = [];
    let done = "";
    for await (const raw of framed(response)) {
      isSpliced ||= namesRecall(raw);
      const read = eventsIn(raw);
      events.push(...read);
      const shown = read.flatMap(splicer.pass);
      if (isSpliced && DONE.test(raw)) done = raw;
      else yield isSpliced && read.length > 0 ? shown.map(toEvent).join("") : raw;
    }
    if (!isSpliced) return;

    const parts = api.partsOf(api.replyIn(api.join(events)));
    replies.push(parts);
    const isWhole = !events.some(({ error }) => error) && (done !== "" || events.some(dialect.isComplete));
    if (!isWhole || !goesOn(replies)) {
      if (isWhole) await finish(asking, replies);
      yield splicer.end(acts(parts)).map(toEvent).join("") + done;
      return;
    }
    yield splicer.next().map(toEvent).join("");
    response = await asking
      .again(replies)
      .catch(({ message }: Error) => Response.json({ error: { message } }, { status: 502 }));
    if (response.ok) continue;
    // The agent has its status already, so it learns of this as of a provider that fails in mid-reply.
    const { error } = parsed(await response.text());
    yield toEvent(splicer.fail({ message: `The provider answered ${response.status}.`, ...fields(error) }));
    return;
  }
}

/** One reply for the agent, from as many of the provider's as its recalls take. */
export async function splice(first: Response, asking: Asking): Promise<Response> {
  if (!first.headers.get("content-type")?.includes("text/event-stream")) return spliceWhole(first, asking);
  const [events, encoder] = [spliceEvents(first, asking), new TextEncoder()];
  const stream = new ReadableStream<Uint8Array>({
    async pull(agent) {
      let next = await events.next();
      while (next.value === "") next = await events.next();
      if (next.done) agent.close();
      else agent.enqueue(encoder.encode(next.value));
    },
    cancel() {
      void events.return(undefined);
    },
  });
  return new Response(stream, first);
}
