import { expect, test } from "vitest";
import { splitBody } from "@/lib/gateway/body";
import { chat } from "@/lib/gateway/dialects/chat";

const split = (json: string) => splitBody(Buffer.from(json), chat, 6, () => undefined)?.body;

test.each([
  '{"model":"m","messages":[{"role":"user","content":"],\\"messages\\":[{}"},{"role":"assistant"}],"n":1}',
  ' {\n "tools": [{"messages": {}}], "messages": [ {"a": [[[]]]} ,\r\n\t{} ] } ',
  '{"messages":1,"__proto__":{"a":1},"messages":[{"__proto__":2}]}',
])("%s is read as JSON.parse reads it", (json) => {
  expect(JSON.stringify(split(json))).toBe(JSON.stringify(JSON.parse(json)));
});

test.each([
  ["another list of that name", '{"a":{"messages":[{"b":1}]},"messages":[{}]}'],
  ["a list that a later one replaces", '{"messages":[{"b":1}],"messages":[{}]}'],
  ["a message that is no object", '{"messages":[{},"b"]}'],
  ["a message nested too deeply", '{"messages":[{"a":[[[[]]]]}]}'],
  ["another field nested too deeply", '{"messages":[{}],"a":[[[[[[]]]]]]}'],
  ["a comma too many", '{"messages":[{},]}'],
  ["a comma too few", '{"messages":[{}{}]}'],
  ["a blank that JSON lacks", '{"messages":[{},\0{}]}'],
  ["more after its end", '{"messages":[{}]}{}'],
  ["no end", '{"messages":[{}'],
])("a body with %s is left to be parsed whole", (_, json) => {
  expect(split(json)).toBeUndefined();
});
