import { expect, test } from "vitest";
import { streamEvents } from "@/lib/engine/importers/dialects/streams";
import { chat } from "@/lib/gateway/dialects/chat";
import { relayStream } from "@/lib/gateway/stream";

test.each([
  ["CRLF and comments", ': wait\r\n\r\nevent: a\r\ndata: {"n":1}\r\n\r\ndata:{"n":2}\r\n\r\n'],
  ["no blank lines", 'data: {"n":1}\ndata: {"n":2}\ndata: [DONE]'],
  ["an event over two lines", 'data: {"n":\ndata: 1}\n\ndata: {"n":2}\n'],
  ["a line separator in a text", 'data: {"n":1,"text":"a\u2028b"}\n\ndata: {"n":2}\n\n'],
])("a stream with %s gives its events", (_, stream) => {
  expect(streamEvents(stream)).toMatchObject([{ n: 1 }, { n: 2 }]);
});

test.each([1, 7, 1000])("a relay in chunks of %i bytes changes nothing but the usage that it hides", async (size) => {
  const parts = [
    ': wait\r\n\r\ndata: {"choices":[{"é":1}]}\r\n\r\n',
    'data: {"choices":[],"usage":{}}\n\n',
    "data: [DONE]",
  ];
  const bytes = Buffer.from(parts.join(""));
  const source = new ReadableStream({
    start(controller) {
      for (let at = 0; at < bytes.length; at += size) controller.enqueue(bytes.subarray(at, at + size));
      controller.close();
    },
  });
  const endings = [];
  const ended = async (...ending) => void endings.push(ending);
  const relayed = await new Response(
    relayStream(source, { isLast: chat.isLast, hidesUsage: true, ended, left() {} }),
  ).text();
  expect(relayed).toBe(parts[0] + parts[2]);
  expect(endings).toEqual([[parts.join(""), false]]);
});
