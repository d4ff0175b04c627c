import { expect, test } from "vitest";
import { isTooHeavy } from "@/lib/engine/importers/json/weight";
import { readBody, readJsonText } from "@/lib/server/web/read-body";

const read = (body: string) => readJsonText(new Request("http://localhost", { method: "POST", body }), "A body", 1);
const nested = (depth: number) => `${"[".repeat(depth)}${"]".repeat(depth)}`;

test("a JSON body is read up to its limits of size and depth, and brackets in its text do not count", async () => {
  for (const body of [nested(500), JSON.stringify({ text: `"${nested(5_000)}` })]) expect(await read(body)).toBe(body);
  await expect(read(` ${nested(501)}`)).rejects.toMatchObject({ code: "invalid" });
  await expect(read(`"${"a".repeat(1e6)}"`)).rejects.toThrow("A body may be at most 1 MB.");
});

test.each(["0", "4", "6", "9", "-1", "many"])(
  "a body is read as it came, when it declares %s bytes",
  async (length) => {
    const body = ReadableStream.from(["abc", "de", "f"].map((chunk) => Buffer.from(chunk)));
    const init = { method: "POST", body, duplex: "half", headers: { "content-length": length } };
    expect(String(await readBody(new Request("http://localhost", init), 10))).toBe("abcdef");
  },
);

test("of two texts of one length, only that of many values is too heavy", () => {
  const weighs = (item: string) => isTooHeavy(Buffer.from(`[${item.repeat(30_000 / item.length)}0]`), 200_000);
  expect([weighs("{},"), weighs(`"${"a".repeat(97)}",`)]).toEqual([true, false]);
});
