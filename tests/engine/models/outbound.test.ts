import { expect, test, vi } from "vitest";
import { LOOPBACK, mayConnect } from "@/lib/engine/models/addresses";
import { createOutbound } from "@/lib/engine/models/outbound";
import { rootCause } from "@/lib/engine/models/refusal";
import { parseSettings } from "@/lib/server/settings";
import { serve } from "../../providers/serve";
import { inTurn } from "../../providers/server";

const toLoopback = async () => ["127.0.0.1"];
const failureOf = (response: Promise<Response>) => response.then(String, (error) => rootCause(error).message);

// These are only classified. The tests that send anything send it to a server of their own.
test.each(
  `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.168.1.1 224.0.0.1 255.255.255.255
  :: ::1 fe80::1 fd00::1 fec0::1 ::ffff:10.1.2.3 ::ffff:7f00:1 ::7f00:1 64:ff9b::a01:203 2002:a01:203::`.split(/\s+/),
)("%s is not public", (address) => {
  expect(mayConnect({ allow: [] }, "models.test", address)).toBe(false);
});

test.each(["172.32.0.1", "::ffff:172.32.0.1", "2600::1"])("%s is public", (address) => {
  expect(mayConnect({ allow: [] }, "models.test", address)).toBe(true);
});

test.each([
  ["gpu.test", "192.168.1.1", true],
  ["other.test", "192.168.1.1", false],
  ["other.test", "10.2.9.9", true],
  ["other.test", "::ffff:10.2.9.9", true],
  ["other.test", "10.3.0.1", false],
  ["other.test", "fd00::1", true],
  ["other.test", "127.0.0.1", false],
])("an operator's list decides on %s at %s: %s", (host, address, allowed) => {
  const env = { HOST: "0.0.0.0", TURNWEIGH_ALLOW_PRIVATE: "GPU.test, 10.2.0.0/16,fd00:0::1" };
  expect(mayConnect(parseSettings(env, "/data").outbound, host, address)).toBe(allowed);
});

test("an entry with a port is named as a mistake", () => {
  expect(() => parseSettings({ TURNWEIGH_ALLOW_PRIVATE: "gpu.test:8000" }, "/data")).toThrow("without ports");
});

test.each([
  [{}, true, true],
  [{}, false, false],
  [{ HOST: "0.0.0.0" }, true, false],
  [{ TURNWEIGH_URL: "https://costs.example.com" }, true, false],
])("with %o, and listening %s, loopback is allowed: %s", (env, listens, allowed) => {
  expect(mayConnect(parseSettings(env, "/data", { listens }).outbound, "localhost", "127.0.0.1")).toBe(allowed);
});

test.each(["127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "models.test"])(
  "%s reaches loopback only where that is allowed",
  async (host) => {
    const { port, requests } = await serve(inTurn({ body: "hello" }));
    const url = `http://${host}:${port}/`;
    expect(await failureOf(createOutbound({ allow: [] }, toLoopback)(url))).toContain("TURNWEIGH_ALLOW_PRIVATE");
    expect(requests).toEqual([]);
    expect(await (await createOutbound({ allow: LOOPBACK }, toLoopback)(url)).text()).toBe("hello");
  },
);

test("bytes go as they are, under the same rules", async () => {
  const [init, answer] = [
    { method: "POST", body: Buffer.from('{"a": "ü"}') },
    { status: 429, body: "Later" },
  ];
  const { port, baseUrl, requests } = await serve(inTurn(answer, { status: 307, headers: { location: "/other" } }));
  for (const host of ["127.0.0.1", "models.test"])
    expect(await failureOf(createOutbound({ allow: [] }, toLoopback)(`http://${host}:${port}/`, init))).toContain(
      "private",
    );
  const outbound = createOutbound({ allow: LOOPBACK });
  const response = await outbound(baseUrl, init);
  expect({ status: response.status, body: await response.text() }).toEqual(answer);
  expect(await failureOf(outbound(baseUrl, init))).toContain("redirect");
  expect(requests.map(({ raw }) => raw)).toEqual(Array(2).fill('{"a": "ü"}'));
});

test("a name is looked up once for each connection, and checked each time", async () => {
  const { port, requests } = await serve(inTurn({ headers: { connection: "close" } }));
  const policy = { allow: LOOPBACK };
  const resolver = vi.fn(toLoopback);
  const outbound = createOutbound(policy, resolver);
  await (await outbound(`http://models.test:${port}/`)).text();
  expect(resolver).toHaveBeenCalledTimes(1);
  policy.allow = [];
  expect(await failureOf(outbound(`http://models.test:${port}/`))).toContain("private address");
  expect(requests).toHaveLength(1);
});

test("a redirect is not followed, even when the caller asks for it", async () => {
  const target = await serve(inTurn({}));
  const { baseUrl } = await serve(inTurn({ status: 302, headers: { location: target.baseUrl } }));
  expect(await failureOf(createOutbound({ allow: LOOPBACK })(baseUrl, { redirect: "follow" }))).toContain("redirect");
  expect(target.requests).toEqual([]);
});
