import { expect, test } from "vitest";
import { readTraces } from "@/lib/library";
import { newKeeping } from "../keeping";
import { TEAMS } from "../teams";
import { CORPUS_FOLDER } from "./folder";

test.each([{ name: "the corpus", path: CORPUS_FOLDER }, ...TEAMS])(
  "what `inspect` keeps of $name gives the same answer, and holds none of its text",
  async ({ path }) => {
    const keeping = newKeeping();
    const first = await keeping.inspect(path);
    expect(keeping.stored).toBeGreaterThan(20);
    expect(await keeping.inspect(path)).toEqual(first);
    expect(keeping.stored).toBe(0);

    const phrases = new Set();
    for (const kept of keeping.text())
      JSON.parse(kept, (_, value) => {
        if (typeof value === "string" && / \S+ /.test(value)) phrases.add(value.replace(/^[\d ]+\S*$/, ""));
        return value;
      });
    const prose = [...phrases].join("\n");
    const texts = (await readTraces(path)).traces.flatMap(({ title, threads }) => [
      title ?? "",
      ...threads.flatMap(({ blocks }) => blocks.map(({ text }) => text)),
    ]);
    const openings = texts.filter((text) => text.length >= 20).map((text) => text.slice(0, 20));
    expect(openings.length).toBeGreaterThan(1_000);
    expect(openings.filter((opening) => prose.includes(opening))).toEqual([]);
  },
);
