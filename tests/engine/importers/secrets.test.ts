import fc from "fast-check";
import { expect, test } from "vitest";
import { maskSecrets, maskTrace } from "@/lib/trace/secrets";
import { textTokens } from "@/lib/trace/tokens";
import { claude, claudeLog, load } from "./fixtures";

// Keys are put together here, so that no scanner takes this file for a leak.
const body = (length) => "Zq7x".repeat(length).slice(0, length);
const KEY = `sk-ant-api03-${body(60)}`;
const fence = (word) => `-----${word} RSA PRIVATE KEY-----`;

const CASES = [
  [KEY, "[secret]"],
  [`use\nsk-${body(48)} now`, "use\n[secret] now"],
  [`ghp_${body(36)}`, "[secret]"],
  [`AKIA${body(16).toUpperCase()}`, "[secret]"],
  [`AIza${body(35)}`, "[secret]"],
  [`eyJ${body(20)}.eyJ${body(30)}.${body(40)}`, "[secret]"],
  [`Authorization: Bearer ${body(30)}`, "Authorization: Bearer [secret]"],
  [`{"api_key": "${body(24)}"}`, '{"api_key": "[secret]"}'],
  [`AWS_SECRET_ACCESS_KEY=${body(40)}`, "AWS_SECRET_ACCESS_KEY=[secret]"],
  ["postgres://app:hunter2@db/shop", "postgres://app:[secret]@db/shop"],
  [`${fence("BEGIN")}\n${body(64)}\n${body(30)}==\n${fence("END")}`, `${fence("BEGIN")}\n[secret]${fence("END")}`],
];

test.each(CASES)("case %# is masked once, as text and inside JSON of one or two levels", (text, masked) => {
  const once = JSON.stringify;
  for (const encode of [String, once, (value) => once(once(value))]) {
    expect(maskSecrets(encode(text))).toEqual({ text: encode(masked), count: 1 });
  }
  expect(maskSecrets(masked).count).toBe(0);
});

test.each([
  "const token = readTokenFromEnvironment2(options);",
  `task-${body(40)}`,
  '{"input_tokens": 1234567890123456789, "token": 12345678901234567e5}',
  "http://localhost:3000/a@b",
  "logs/xai-responses-sequential-tools.jsonl",
  "commit 3f786850e387550fdab836ed7e6dc881de23001b",
])("%s is left alone", (text) => {
  expect(maskSecrets(text)).toEqual({ text, count: 0 });
});

test("masked JSON is still JSON", () => {
  const pieces = fc.constantFrom(
    ...CASES.map(([text]) => text),
    fence("BEGIN"),
    body(20),
    "token=",
    "\\",
    '"',
    "\n",
    "\u0001",
    "n",
  );
  const texts = fc.array(fc.array(pieces).map((all) => all.join("")));
  const property = fc.property(texts, (values) => {
    expect(JSON.parse(maskSecrets(JSON.stringify(values)).text)).toHaveLength(values.length);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test("masking a trace keeps its token counts and cleans its title", () => {
  const trace = load(claudeLog(claude.user(`use ${KEY}`), claude.reply("m", "ok")));
  expect(maskTrace(trace)).toBe(1);
  expect(trace.title).toBe("use [secret]");
  expect(trace.threads[0].blocks[0]).toMatchObject({ text: "use [secret]", tokens: textTokens(`use ${KEY}`) });
});

test("masking a trace leaves the key in none of its strings", () => {
  const trace = load(claudeLog(claude.user("hello"), claude.reply("m", "ok")));
  const [thread] = trace.threads;
  Object.assign(trace, { name: KEY, sessionId: KEY, project: KEY, branch: KEY, taskId: KEY });
  Object.assign(trace, { tags: { [KEY]: KEY }, warnings: [KEY] });
  Object.assign(thread.calls[0], { id: KEY, model: KEY });
  thread.name = KEY;
  thread.blocks[0].tool = KEY;
  expect(maskTrace(trace)).toBe(12);
  expect(JSON.stringify(trace)).not.toContain(KEY);
});

test("shortening a title never leaves the start of a key", () => {
  const trace = load(claudeLog(claude.user(`${"word ".repeat(16)}${KEY}`), claude.reply("m", "ok")));
  expect(trace.title).toBe(`${"word ".repeat(15)}word…`);
});
