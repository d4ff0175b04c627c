import { countBlocks } from "./tokens";
import type { Trace } from "./types";

const MASK = "[secret]";

// The text may be raw JSON, where "\n" puts a letter before a key. No pattern takes a quote or half an escape.
const START = String.raw`(?<=^|[^\w\\-]|\\[nrt])`;
const QUOTE = String.raw`(?:\\{0,7}["'])?`;
const LINE_BREAK = String.raw`(?:\s|\\{1,8}[nr])`;

const KEYS = [
  String.raw`sk-(?:ant|proj|or|svcacct|admin|lf)-[\w-]{20,512}`,
  "(?:sk|xai)-[A-Za-z0-9]{32,512}",
  "[sr]k_(?:live|test)_[A-Za-z0-9]{16,256}",
  "(?:gh[pousr]|hf|npm|gsk|whsec)_[A-Za-z0-9]{30,256}",
  String.raw`(?:github_pat_|glpat-|pypi-AgE|lsv2_)[\w-]{20,512}`,
  String.raw`xox[abeprs]-\d[\w-]{10,256}`,
  "(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])",
  String.raw`AIza[\w-]{35}`,
  String.raw`ya29\.[\w-]{20,2048}`,
  String.raw`eyJ[\w-]{8,1024}\.eyJ[\w-]{8,8192}\.[\w-]{8,2048}`,
];

// A literal has a digit and a letter other than an exponent's, which sets it apart from a variable and from a number.
const LITERAL = String.raw`(?=[\w+/=-]{0,63}\d)(?=[\w+/=-]{0,63}[a-df-z])[\w+/=-]{16,2048}(?![\w(.])`;
const NAME = "(?:api[_-]?key|secret(?:[_-]?access)?(?:[_-]?key)?|token|password)";

/** In each pattern the first group stays, and the rest of the match is the secret. Every repetition is bounded. */
const PATTERNS = [
  new RegExp(
    `(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----${LINE_BREAK}{0,8})` +
      String.raw`(?=[^"\-]{0,24}[A-Za-z0-9+/]{16}|Proc-Type)(?:[\w+/=:,→ \t\r\n]|-(?!----)|\\{1,8}[nrt/]){16,16384}`,
    "g",
  ),
  new RegExp(`${START}()(?:${KEYS.join("|")})`, "g"),
  /(Bearer |Authorization: Basic )(?=[\w.~+/=-]{0,63}\d)[\w.~+/=-]{20,4096}/g,
  new RegExp(`(${NAME}${QUOTE} {0,4}[:=] {0,4}${QUOTE})${LITERAL}`, "gi"),
  /(:\/\/[\w.%+-]{0,64}:)[\w.%+~!*=^&-]{3,128}(?=@)/g,
];

/** Masks API keys, tokens, passwords and private keys. JSON text stays valid JSON. */
export function maskSecrets(text: string): { text: string; count: number } {
  let count = 0;
  let masked = text;
  for (const pattern of PATTERNS) {
    masked = masked.replace(pattern, (_match, kept: string) => {
      count += 1;
      return kept + MASK;
    });
  }
  return { text: masked, count };
}

/** Masks every string of a trace in place, after fixing its token counts. Returns the number of secrets. */
export function maskTrace(trace: Trace): number {
  countBlocks(trace);
  let count = 0;
  const mask = (text: string) => {
    const masked = maskSecrets(text);
    count += masked.count;
    return masked.text;
  };
  for (const thread of trace.threads) {
    thread.name = mask(thread.name);
    for (const block of thread.blocks) {
      block.text = mask(block.text);
      block.tool &&= mask(block.tool);
    }
  }
  for (const call of [...trace.threads.flatMap((thread) => thread.calls), ...trace.nestedCalls]) {
    call.id &&= mask(call.id);
    call.model &&= mask(call.model);
  }
  trace.name = mask(trace.name);
  for (const key of ["sessionId", "partOf", "project", "branch", "taskId"] as const) trace[key] &&= mask(trace[key]);
  trace.tags = Object.fromEntries(Object.entries(trace.tags).map(([key, value]) => [mask(key), mask(value)]));
  trace.warnings = trace.warnings.map(mask);
  if (trace.title === null) return count;
  const title = maskSecrets(trace.title);
  trace.title = title.text;
  // A title nearly always repeats a request, whose secrets are already counted.
  return Math.max(count, title.count);
}
