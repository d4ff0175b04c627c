import { createParser, type EventSourceMessage } from "eventsource-parser";
import { streamEvents } from "@/lib/engine/importers/dialects/streams";
import type { Fields } from "@/lib/engine/importers/fields";
import type { Dialect } from "./dialects/dialect";

const NO_CHOICES = /"choices":\s*(\[\s*\]|null)/;

/** Where the fields are new, the agent's own bytes stay as they are. */
export function withFields(body: Fields, json: Buffer, added: Fields): Buffer {
  const names = Object.keys(added);
  if (names.length === 0) return json;
  if (names.some((name) => name in body)) return Buffer.from(JSON.stringify({ ...body, ...added }));
  return Buffer.concat([json.subarray(0, json.lastIndexOf("}")), Buffer.from(`,${JSON.stringify(added).slice(1)}`)]);
}

/** Agents that did not ask for it read the first choice of every chunk, which this one lacks. */
const isUsageAlone = (event: string) => NO_CHOICES.test(event) && streamEvents(event).some(({ usage }) => usage);

interface Relaying extends Pick<Dialect, "isLast"> {
  hidesUsage: boolean;
  /** Called once, with all that arrived, before the agent can tell that the reply is over. It must not throw. */
  ended(text: string, isBroken: boolean): Promise<void>;
  /** The agent has stopped reading. The provider's stream is read on. */
  left(): void;
}

/** Passes a server-sent stream on, each event as it arrives and in the bytes that the provider sent. */
export function relayStream(source: ReadableStream<Uint8Array>, { isLast, hidesUsage, ended, left }: Relaying) {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  let agent: ReadableStreamDefaultController<Uint8Array> | null = null;
  let [text, pending] = ["", ""];
  let ending: Promise<void> | undefined;
  const end = (isBroken: boolean) => (ending ??= ended(text, isBroken));

  // The parser is fed a line at a time, so that `pending` is the text of the event or comment that it reports.
  let parsed: EventSourceMessage | "comment" | undefined;
  const parser = createParser({ onEvent: (event) => (parsed = event), onComment: () => (parsed ??= "comment") });

  async function pass() {
    const [event, raw] = [parsed, pending];
    [parsed, pending] = [undefined, ""];
    text += raw;
    if (typeof event === "object" && isLast(event)) await end(false);
    if (raw && !(hidesUsage && isUsageAlone(raw))) agent?.enqueue(encoder.encode(raw));
  }

  async function pump() {
    try {
      for await (const chunk of source) {
        for (const line of decoder.decode(chunk, { stream: true }).split(/(?<=\n)/)) {
          pending += line;
          parser.feed(line);
          if (parsed && (parsed !== "comment" || !line.trim())) await pass();
        }
      }
      parser.feed("\n\n");
      await pass();
      await end(false);
      agent?.close();
    } catch (error) {
      await end(true);
      agent?.error(error);
    }
  }

  return new ReadableStream<Uint8Array>({
    start(controller) {
      agent = controller;
      void pump();
    },
    cancel() {
      agent = null;
      left();
    },
  });
}
