// Few of a text's words and lines are facts that some call uses. A small table rules out most of the others, which
// saves making a string of each and looking it up.
import { unitsOf } from "./code-units";

const ASCII = 128;
/** What a character does, and what the table says of a hash. */
const [ENDS_RUN, ENDS_LINE, SPACE, LETTER] = [1, 2, 4, -128];
const KINDS = new Int8Array(2 ** 16).fill(ENDS_RUN);
for (let code = 0; code < ASCII; code++) {
  const character = String.fromCharCode(code);
  if (/[\w@]/.test(character)) KINDS[code] = LETTER;
  else if (/[./-]/.test(character)) KINDS[code] = 0;
  else if (/\s/.test(character)) KINDS[code] = ENDS_RUN | SPACE | (character === "\n" ? ENDS_LINE : 0);
}
const isKind = (code: number | undefined, kind: number) => ((KINDS[code as number] as number) & kind) !== 0;

const SLOTS = 2 ** 15;

function slotOf(units: Uint16Array, from: number, to: number): number {
  let hash = 0;
  for (let at = from; at < to; at++) hash = ((hash << 5) - hash + (units[at] as number)) | 0;
  return hash & (SLOTS - 1);
}

/** A line is known by its end, since tools put labels before it. No fact is shorter than the short ending. */
const ENDING = { long: 12, short: 3 };

/** The parts of a text that may hold a fact, each as its start and then its end. */
export interface Suspects {
  /** Runs of the characters that paths, identifiers and numbers are made of. */
  runs: number[];
  lines: number[];
}

/** The facts to look for in some texts. */
export class Wanted {
  /** The wanted facts in each run that has been looked at. */
  readonly inRun = new Map<string, string[]>();
  private readonly facts: ReadonlySet<string>;
  private readonly inWord = new Uint8Array(SLOTS);
  private readonly endsLine = new Uint8Array(SLOTS);

  constructor(facts: Iterable<string>) {
    this.facts = new Set(facts);
    for (const fact of this.facts) {
      const ending = fact.slice(fact.length < ENDING.long ? -ENDING.short : -ENDING.long);
      this.endsLine[slotOf(unitsOf(ending), 0, ending.length)] = 1;
      if (/[^\w@./-]/.test(fact)) continue;
      const longest = fact.split(/[./-]/).reduce((a, b) => (b.length > a.length ? b : a));
      this.inWord[slotOf(unitsOf(longest), 0, longest.length)] = ENDS_RUN;
    }
  }

  has(fact: string): boolean {
    return this.facts.has(fact);
  }

  suspectsIn(text: string, shortestLine: number): Suspects {
    const [units, { length }] = [unitsOf(text), text];
    const suspects: Suspects = { runs: [], lines: [] };
    for (let start = 0; start <= length; ) {
      const end = this.readLine(units, start, length, suspects.runs);
      if (end - start >= shortestLine && this.mayEnd(units, start, end)) suspects.lines.push(start, end);
      start = end + 1;
    }
    return suspects;
  }

  /** Notes a line's runs, and gives its end. A branch at each word's end would be mispredicted, so there is none. */
  private readLine(units: Uint16Array, from: number, length: number, runs: number[]): number {
    // In a bundle a module's constants are variables, which a loop would read again at each turn.
    const kinds = KINDS;
    const { inWord } = this;
    const lastSlot = SLOTS - 1;
    let hash = 0;
    let awaited = ENDS_LINE;
    for (let at = from; at <= length; at++) {
      const code = units[at] as number;
      const kind = kinds[code] as number;
      // All ones for a letter.
      const letter = kind >> 7;
      awaited |= (inWord[hash & lastSlot] as number) & ~letter;
      hash = ((hash << 5) - hash + code) & letter;
      if ((kind & awaited) === 0) continue;
      if (awaited & ENDS_RUN) {
        let start = at;
        while (start > from && !isKind(units[start - 1], ENDS_RUN)) start--;
        if (start < at) runs.push(start, at);
      }
      if (kind & ENDS_LINE) return at;
      awaited = ENDS_LINE;
    }
    return length;
  }

  private mayEnd(units: Uint16Array, from: number, to: number): boolean {
    let end = to;
    while (end > from && isKind(units[end - 1], SPACE)) end--;
    if (end === from) return false;
    // It may be one of Unicode's other spaces.
    if ((units[end - 1] as number) >= ASCII) return true;
    const { endsLine } = this;
    const long = slotOf(units, Math.max(from, end - ENDING.long), end);
    return endsLine[long] === 1 || endsLine[slotOf(units, Math.max(from, end - ENDING.short), end)] === 1;
  }
}
