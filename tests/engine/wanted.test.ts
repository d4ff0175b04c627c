import fc from "fast-check";
import { expect, test } from "vitest";
import { factsHeld, factsUsed } from "@/lib/engine/trace/facts";
import { Wanted } from "@/lib/engine/trace/wanted";

const FRAGMENTS = [..."./-_@ :é→", "src", "main", "go", "camelCase", "404", "v2", "x"];

test("every fact that a text would use as a tool call is found in it", () => {
  const texts = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 14 }).map((parts) => `see ${parts.join("")}`);
  fc.assert(
    fc.property(texts, (text) => {
      const used = factsUsed(text);
      expect(new Set(factsHeld(text, new Wanted(used)))).toEqual(used);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ["    12→  return a total of things  \r", "return a total of things"],
  ["  return a total of things\u00a0\u2003", "return a total of things"],
  ["-  return a total of things", "return a total of things"],
  ["src/some/long/folder/main.go:12-a.c", "a.c"],
])("a line is found behind its label: %j", (line, fact) => {
  expect(factsHeld(`first\n${line}\nlast`, new Wanted([fact, "return a total of others"]))).toEqual([fact]);
});
