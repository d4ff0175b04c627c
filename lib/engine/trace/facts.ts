import type { Wanted } from "./wanted";

/** Runs of the characters that paths, identifiers and numbers are made of, apart from plain words, which most are. */
const WORD = /(?<![\w@./-])(?![A-Za-z][a-z]*\.?(?![\w@./-]))[\w@./-]{3,}/g;
const TRAILING = "./-";
const FILE_NAME = /^[\w@.-]*[\w]\.[a-z][a-z0-9]{0,4}$/;
/** A plain word could have come from anywhere. These shapes had to be read: snake_case, camelCase, or with digits. */
const IDENTIFIER = /[A-Za-z0-9]_+[A-Za-z0-9]|[a-z][A-Z]|[A-Za-z]-?\d|\d-?[A-Za-z]/;
const NUMBER = /^\d{3,}$/;
/** Limits and timeouts are chosen, not read. */
const ROUND_NUMBER = /^\d{1,2}0+$/;
const MAX_FACT_LENGTH = 200;
const MIN_PASSAGE_LENGTH = 20;
/** The line numbers, and the file names of search results, that tools put before a line. */
const LINE_LABEL = /^\s*(?:[\w./-]+[:-])?\d+(?:→|\t|[:|-])/;
const QUOTING_ARGUMENT = /^(old_?(string|str|text)|search|find)$/i;

function isFact(part: string): boolean {
  if (part.length >= 5 && IDENTIFIER.test(part)) return true;
  return NUMBER.test(part) && !ROUND_NUMBER.test(part);
}

function runFacts(run: string, emit: (fact: string) => void): void {
  if (run.length > MAX_FACT_LENGTH) return;
  let end = run.length;
  while (end > 0 && TRAILING.includes(run.charAt(end - 1))) end--;
  const slash = run.includes("/") ? run.lastIndexOf("/", end - 1) : -1;
  const last = run.slice(slash + 1, end);
  const hasDot = last.includes(".");
  // Tools print a path relative and take it absolute, so a file goes by its name and a folder by its last two parts.
  if (hasDot && FILE_NAME.test(last)) emit(last);
  else if (slash > 0) {
    const parent = run.lastIndexOf("/", slash - 1) + 1;
    if (parent > 0 && parent < slash) emit(run.slice(parent, end));
  }
  if (hasDot) {
    for (const part of last.split(".")) if (isFact(part)) emit(part);
  } else if (isFact(last)) emit(last);
}

function lineFacts(line: string, emit: (fact: string) => void): void {
  emit(line.replace(LINE_LABEL, "").trim());
  if (line[0] === "+" || line[0] === "-") emit(line.slice(1).trim());
}

type Visit = (value: string, name: string) => void;

function eachLeaf(value: unknown, name: string, visit: Visit): void {
  if (typeof value === "string" || typeof value === "number") visit(String(value), name);
  else if (typeof value === "object" && value !== null) {
    for (const key of Object.keys(value)) eachLeaf((value as Record<string, unknown>)[key], key, visit);
  }
}

/** Calls `visit` with every string and number in a tool call's arguments, or with the whole text if it is no JSON. */
function eachArgument(text: string, visit: Visit): void {
  try {
    eachLeaf(JSON.parse(text), "", visit);
  } catch {
    visit(text, "");
  }
}

/** The lines that an edit must have read: its search text, or the context and removed lines of each patch hunk. */
function quotedPassages(value: string, name: string): string[][] {
  if (QUOTING_ARGUMENT.test(name)) return [value.split("\n")];
  if (!value.includes("@@")) return [];
  return value
    .split(/^@@.*$/m)
    .slice(1)
    .map((hunk) => hunk.split("\n").flatMap((line) => (/^[ -]/.test(line) ? line.slice(1) : [])));
}

/** The paths, identifiers, numbers and quoted passages that a tool call uses. A passage goes by its longest line. */
export function factsUsed(action: string): Set<string> {
  const facts = new Set<string>();
  eachArgument(action, (value, name) => {
    for (const run of value.match(WORD) ?? []) runFacts(run, (fact) => facts.add(fact));
    for (const lines of quotedPassages(value, name)) {
      const longest = lines.map((line) => line.trim()).reduce((a, b) => (b.length > a.length ? b : a), "");
      if (longest.length >= MIN_PASSAGE_LENGTH) facts.add(longest);
    }
  });
  return facts;
}

/** A thread's texts repeat the same few names. */
function wantedIn(run: string, wanted: Wanted): string[] {
  const known = wanted.inRun.get(run);
  if (known) return known;
  const facts: string[] = [];
  runFacts(run, (fact) => wanted.has(fact) && facts.push(fact));
  wanted.inRun.set(run, facts);
  return facts;
}

/** Emits the wanted facts in a plain text, each with the run or the line that holds it, and where that starts. */
function eachFact(text: string, wanted: Wanted, emit: (fact: string, within: string, start: number) => void): void {
  const { runs, lines } = wanted.suspectsIn(text, MIN_PASSAGE_LENGTH);
  for (let at = 0; at < runs.length; at += 2) {
    const run = text.slice(runs[at], runs[at + 1]);
    for (const fact of wantedIn(run, wanted)) emit(fact, run, runs[at] as number);
  }
  for (let at = 0; at < lines.length; at += 2) {
    const line = text.slice(lines[at], lines[at + 1]);
    lineFacts(line, (fact) => wanted.has(fact) && emit(fact, line, lines[at] as number));
  }
}

/** The wanted facts that a later tool call could take from a text. */
export function factsHeld(text: string, wanted: Wanted): string[] {
  const found = new Set<string>();
  const scan = (value: string) => eachFact(value, wanted, (fact) => found.add(fact));
  if (text[0] === "{" || text[0] === "[") eachArgument(text, scan);
  else scan(text);
  return [...found];
}

/** Emits those and some others, each with where it starts. JSON is read as plain text, which is what a cut makes of it. */
export function factsPlaced(text: string, wanted: Wanted, emit: (fact: string, start: number) => void): void {
  eachFact(text, wanted, (fact, within, start) => emit(fact, start + within.lastIndexOf(fact)));
}
