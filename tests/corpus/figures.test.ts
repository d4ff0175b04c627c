import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { listPricing, priceBook } from "@/lib/engine/billing/price-book";
import { summarizeTrace } from "@/lib/engine/billing/summary";
import { importFile } from "@/lib/engine/importers";
import { expandFile } from "@/lib/engine/importers/archives";
import { ImportError } from "@/lib/engine/importers/error";
import { exportTrace } from "@/lib/engine/importers/formats/turnweigh";
import { DEFAULT_LIMITS } from "@/lib/engine/importers/limits";
import { OTEL_FORMATS } from "@/lib/engine/importers/otel";
import { spanWithoutText } from "@/lib/engine/importers/otel/reduced";
import { readSpans } from "@/lib/engine/importers/otel/spans";
import { entryOf } from "@/lib/engine/lists";
import { sumOf } from "@/lib/engine/stats/basics";
import { toFigures } from "@/lib/engine/trace/figures/reduce";
import { listFiles } from "@/lib/library/reading/files";
import { answersFor, HASH_KEY, maskedLogs } from "../figures";
import { readSessions } from "../read-sessions";
import { TEAMS } from "../teams";
import { CORPUS } from "./corpus";
import { CORPUS_FOLDER } from "./folder";

if (TEAMS.length === 0) console.warn("The corpus tests of figures only were skipped: there are no teams' folders.");

function filesIn(path: string) {
  const packed = listFiles([path]).map(({ name }) => ({ name, bytes: readFileSync(name) }));
  const some = packed.filter(({ bytes }) => bytes.length > 30_000 && bytes.length < 100_000).slice(0, 3);
  return (process.env.CORPUS_ALL ? packed : some).flatMap((file) => [...expandFile(file, DEFAULT_LIMITS)]);
}

function logsOf(file) {
  try {
    return maskedLogs(file);
  } catch (error) {
    if (error instanceof ImportError) return [];
    throw error;
  }
}

function logsIn(path: string) {
  return filesIn(path).flatMap((file) => {
    const logs = logsOf(file);
    const figures = logs.map((log) => exportTrace(toFigures(log, HASH_KEY))).join("");
    return logs.length === 0 ? [] : { file, text: logs.map(exportTrace).join(""), figures };
  });
}

test.each(TEAMS)(
  "$name has the same bill, replays and plan without its text",
  { timeout: 900_000 },
  ({ name, path }) => {
    const logs = logsIn(path);
    const root = mkdtempSync(join(tmpdir(), "turnweigh-figures-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const read = (folder: string, contents: (string | Buffer)[]) => {
      mkdirSync(join(root, folder));
      for (const [n, content] of contents.entries()) writeFileSync(join(root, folder, `${n}.jsonl`), content);
      return readSessions([join(root, folder)], () => {});
    };
    const [texts, figures] = [logs.map((log) => log.text), logs.map((log) => log.figures)];
    const expected = answersFor(read("text", texts));
    expect(expected.bills.length).toBeGreaterThan(0);
    expect(answersFor(read("figures", figures))).toEqual(expected);
    expect(read("both", [...texts, ...figures])).toHaveLength(expected.bills.length);

    const [logged, sent] = [
      sumOf(logs, ({ file }) => file.bytes.length),
      sumOf(figures, (bytes) => gzipSync(bytes).length),
    ];
    console.info(
      `${name}: ${logs.length} files of ${logged} bytes give ${sumOf(figures, ({ length }) => length)}, or ${sent} gzipped.`,
    );
    expect(sent).toBeLessThan(logged / 10);
  },
);

/** The fields that read the same under any key, and so are sent as they are. */
const PLAIN = new RegExp(
  `^(${[
    "name|format|sessionId|partOf|fingerprint|project|repository|subscription|warnings",
    "threads.(role|name|blocks.(kind|text|tool|lists|detail|figures.(listed|invokes|signs)))",
    "(threads.calls|nestedCalls).(id|model|kind|effort|changed|renewed|events.kind|usage.(speed|tier|region|passes.(kind|model)))",
  ].join("|")})$`,
);

function stringsIn(value, path = [], found = new Map<string, Set<string>>()) {
  if (typeof value === "string") entryOf(found, path.join("."), () => new Set()).add(value);
  else if (Array.isArray(value)) for (const item of value) stringsIn(item, path, found);
  else for (const [key, item] of Object.entries(value ?? {})) stringsIn(item, [...path, key], found);
  return found;
}

test.each(TEAMS)(
  "all that leaves $name is a number, a keyed hash, a name or a warning of ours",
  { timeout: 900_000 },
  ({ path }) => {
    const logs = filesIn(path).flatMap(logsOf);
    const [ours, theirs] = ["one key", "another"].map((key) => stringsIn(logs.map((log) => toFigures(log, key))));
    const plain = [...ours]
      .map(([field, values]) => ({ field, values: [...values].filter((value) => theirs.get(field).has(value)) }))
      .filter(({ values }) => values.length > 0);
    expect(ours.get("threads.blocks.figures.uses").size).toBeGreaterThan(0);
    expect(plain.map(({ field }) => field).filter((field) => !PLAIN.test(field))).toEqual([]);
    expect([...ours.get("threads.blocks.text")]).toEqual([""]);

    const names = plain.flatMap(({ field, values }) => (["name", "warnings"].includes(field) ? [] : values));
    expect(names.filter((value) => value.length > 100 || value.split(/\s/).length > 3 || /^[/~]/.test(value))).toEqual(
      [],
    );
    expect([...ours.get("name")].filter((value) => !/^Conversation \S{8}$/.test(value))).toEqual([]);
    // A warning that quoted a conversation would share six words in a row with it.
    const warnings = new Set([...(ours.get("warnings") ?? [])].map((warning) => warning.replace(/\d[\d,.]*/g, "0")));
    const phrases = new Set(
      [...warnings].flatMap((warning) =>
        [...warning.matchAll(/(?<=^| )(?=((?:\S+ ){5}\S+))/g)].map(([, words]) => words),
      ),
    );
    const texts = logs
      .flatMap(({ threads }) => threads.flatMap(({ blocks }) => blocks.map(({ text }) => text)))
      .join("\n");
    expect([...phrases].filter((phrase) => texts.includes(phrase))).toEqual([]);
  },
);

test("real spans give the same bill without their text", () => {
  const prices = priceBook(listPricing());
  const billOf = (spans) =>
    importFile({ name: "spans", bytes: Buffer.from(spans.map((span) => JSON.stringify(span)).join("\n")) }).map(
      (trace) => {
        const { recorded, costUsd, calls, models, loggedCostUsd } = summarizeTrace(trace, prices);
        return {
          format: trace.format,
          recorded,
          usd: costUsd?.toFixed(9),
          calls,
          models: models.toSorted(),
          loggedCostUsd,
        };
      },
    );
  const entries = CORPUS.filter(({ format }) => OTEL_FORMATS.some(({ id }) => id === format));
  expect(entries.length).toBeGreaterThan(0);
  for (const { path } of entries) {
    const text = readFileSync(join(CORPUS_FOLDER, path), "utf8");
    const records = path.endsWith(".jsonl")
      ? text
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line))
      : [JSON.parse(text)];
    const spans = records.flat().flatMap(readSpans);
    expect(billOf(spans.map((span) => spanWithoutText(span, HASH_KEY))), path).toEqual(billOf(spans));
  }
});
