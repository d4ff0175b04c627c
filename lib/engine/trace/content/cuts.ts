import type { Block, Cut } from "../types";

const CHARS_PER_TOKEN = 4;
const UNITS: Record<string, number> = { KB: 1024, MB: 1024 ** 2 };
const MOST_CHARS = 2 ** 31 - 1;

/** Claude Code's two ways of saving a result to a file. */
const PREVIEW = /^<persisted-output>\nOutput too large \(([\d.]{1,9})(KB|MB)\)/;
const NOTE = /^Error: result \(([\d,]{1,14}) characters[^)]{0,40}\) exceeds maximum allowed tokens/;
/** Codex can cut a result twice, and then only its header has the whole size. */
const TOKENS_LEFT_OUT = /…(\d{1,9}) tokens truncated…/;
const ORIGINAL_TOKENS = /^[\s\S]{0,200}?original token count: (\d{1,9})/i;
const CHARS_LEFT_OUT = /[[\n.](\d[\d,]{0,13}) (?:characters|bytes) (?:truncated|omitted|elided|left out)[\]\n.]/;
const SOME_LEFT_OUT = /\.\.\.(?: \[| ?)(?:output|\d{1,9} lines) truncated\]? ?\.\.\./;
const SAVED_AS = /(?:saved to|full output see):? \S{0,1000}?([\w.-]{6,200}\w)\.?(?:\s|$)/;
/** A model can ask Codex for less than its limit. */
const ASKED_TOKENS = /max_output_tokens"?: ?(\d{1,9})/;
/** A cut result's header and note. */
const HEADER_CHARS = 500;

const count = (digits = "0") => Number(digits.replaceAll(",", ""));
const whole = (chars: number) => Math.min(MOST_CHARS, Math.round(chars) || 0);

function sizeOf(text: string, call = ""): Cut | undefined {
  const [preview, note] = [PREVIEW.exec(text), NOTE.exec(text)];
  if (preview) return { fullChars: whole(count(preview[1]) * (UNITS[preview[2] ?? ""] ?? 1)), replaced: true };
  if (note) return { fullChars: whole(count(note[1])), replaced: true };
  const tokens = TOKENS_LEFT_OUT.exec(text);
  if (tokens) {
    const asked = ASKED_TOKENS.exec(call);
    if (asked && count(asked[1]) * CHARS_PER_TOKEN <= text.length + HEADER_CHARS) return undefined;
    const stated = count(ORIGINAL_TOKENS.exec(text)?.[1]) * CHARS_PER_TOKEN;
    const fullChars = Math.max(stated, text.length + count(tokens[1]) * CHARS_PER_TOKEN);
    return { fullChars: whole(Math.min(fullChars, asked ? count(asked[1]) * CHARS_PER_TOKEN : Infinity)) };
  }
  const chars = CHARS_LEFT_OUT.exec(text);
  if (chars) return { fullChars: whole(text.length + count(chars[1])) };
  return SOME_LEFT_OUT.test(text) ? { fullChars: null } : undefined;
}

/** Undefined for a block that the agent's own limit did not cut. `blocks` are those of its thread. */
export function cutOf({ kind, text, figures, answers }: Block, blocks: readonly Block[]): Cut | undefined {
  if (figures || kind !== "tool-result") return figures?.cut;
  const cut = sizeOf(text, blocks[answers ?? -1]?.text);
  const file = cut && SAVED_AS.exec(text)?.[1];
  if (!file) return cut;
  const openedBy = blocks.flatMap((block, id) => (block.kind === "tool-call" && block.text.includes(file) ? id : []));
  return openedBy.length > 0 ? { ...cut, openedBy } : cut;
}
