import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import { openGateway, PROVIDER_KEY } from "./gateway";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const HELLO = JSON.stringify({ model: "small", max_tokens: 100, messages: [{ role: "user", content: "Hello" }] });

/** A zstd frame of one block (RFC 8878, 3.1.1): these bytes, or the first of them `length` times. */
function frame(bytes: Buffer, length?: number) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
  header.writeUIntLE(((length ?? bytes.length) << 3) | (length ? 3 : 1), 6, 3);
  return Buffer.concat([header, bytes]);
}

test("a body may come as zstd, and one that is damaged, too large or packed otherwise is refused", async () => {
  const { url, key, sent, settled } = await openGateway(await newWorkspace());
  async function statusOf(body: Buffer, encoding = "zstd") {
    const headers = { authorization: `Bearer ${key}`, "content-encoding": encoding };
    return (await fetch(`${url}/v1/chat/completions`, { method: "POST", headers, body })).status;
  }
  const packed = frame(Buffer.from(HELLO));
  const huge = Buffer.concat(Array(600).fill(frame(Buffer.from(" "), 2 ** 17)));
  const refused = [await statusOf(packed.subarray(0, 20)), await statusOf(huge), await statusOf(packed, "br")];
  expect(refused).toEqual([400, 413, 415]);
  expect(await statusOf(packed)).toBe(200);
  expect(sent.map(({ body }) => body)).toEqual([JSON.parse(HELLO)]);
  await settled();
});

test("a WebSocket gets the status at which Codex turns to HTTP", async () => {
  const { url } = await openGateway(await newWorkspace());
  const asking = get(`${url}/v1/responses`, { headers: { connection: "upgrade", upgrade: "websocket" } });
  expect((await once(asking, "response"))[0].statusCode).toBe(426);
});

test("the list of models and one model are passed on, and no other route of the provider's", async () => {
  const respond = () => ({ body: { id: "small" } });
  const { url, key, sent } = await openGateway(await newWorkspace(), { respond, provider: "anthropic" });
  const ask = async (path: string) => (await fetch(`${url}/v1/${path}`, { headers: { "x-api-key": key } })).status;
  const paths = ["models?limit=5&key=secret", "models/claude-opus-4-6", "models/..%2Ffiles", "files"];
  const statuses = [];
  for (const path of paths) statuses.push(await ask(path));
  expect(statuses).toEqual([200, 200, 404, 404]);
  expect(sent.map(({ path, headers }) => [path, headers["x-api-key"]])).toEqual([
    ["/v1/models?limit=5", PROVIDER_KEY],
    ["/v1/models/claude-opus-4-6", PROVIDER_KEY],
  ]);
});
