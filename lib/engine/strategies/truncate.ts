import { z } from "zod";
import { formatCount } from "@/lib/engine/format";
import { charsOf, withEnds } from "@/lib/engine/trace/content/block";
import { opensWith } from "@/lib/engine/trace/content/signs";
import { type PromptBlock, revised } from "@/lib/engine/trace/prompt-block";
import { count, ownPruning, recall, share, specOnly, tokensText } from "./options";
import { cutForRecall, isRecall } from "./recall/tool";
import { defineStrategy, type Edit } from "./types";

const GAP = "\n[…]\n";

/** A search cuts the same block to the same size under many settings. */
const made = new WeakMap<PromptBlock, Map<string, PromptBlock>>();

/** Keeps the start and the end of a block, with `headShare` from the start. The text is cut in proportion to its size. */
export function shortened(block: PromptBlock, tokens: number, headShare: number): PromptBlock {
  const known = made.get(block) ?? new Map<string, PromptBlock>();
  const key = `${tokens} ${headShare}`;
  const short = known.get(key) ?? cut(block, tokens, headShare);
  made.set(block, known.set(key, short));
  return short;
}

function cut(block: PromptBlock, tokens: number, headShare: number): PromptBlock {
  const chars = Math.max(0, Math.floor((charsOf(block) * tokens) / block.tokens) - GAP.length);
  const head = Math.ceil(chars * headShare);
  return withEnds(block, head, GAP, chars - head, tokens);
}

const tools = (title: string) => z.coerce.string().optional().meta({ title, unit: "Bash/mcp__*" });

const options = z.strictObject({
  tokens: count("Longest result", "tokens", 1).default(2000),
  only: tools("Only these tools"),
  chars: count("Or longest result", "characters", 1).optional(),
  head: z.number().min(0).max(1).optional().meta({ title: "Kept from the start", unit: "share", placeholder: 0.5 }),
  preview: specOnly(count("Of a longer one, keep only the first", "characters").optional()),
  errors: specOnly(
    z.coerce.string().optional().meta({ title: "But keep both ends if it starts with", unit: "Exit code" }),
  ),
  note: specOnly(count("Note added to a cut result", "tokens").optional()),
  margin: specOnly(share("Allow this much more").optional()),
  exact: specOnly(tools("Except to these tools")),
  keepPrunes: ownPruning,
  recall,
});

type Options = z.output<typeof options>;

export function isAmong(names: string, tool = ""): boolean {
  if (names.includes("/")) return names.split("/").some((name) => isAmong(name, tool));
  return names.endsWith("*") ? tool.startsWith(names.slice(0, -1)) : tool === names;
}

function limited(
  block: PromptBlock,
  { tokens, chars, head = 0.5, preview, errors, note = 0, margin = 0, exact }: Options,
) {
  const allowance = exact && isAmong(exact, block.tool) ? 1 : 1 + margin;
  const tokensIn = (length: number) => Math.round((block.tokens * length) / (charsOf(block) || 1));
  const limit = chars === undefined ? Math.round(tokens * allowance) : tokensIn(chars * allowance);
  if (block.tokens <= limit) return block;
  const isPreviewed = preview !== undefined && !(errors && opensWith(block, errors));
  const short = isPreviewed ? withEnds(block, preview, GAP, 0, tokensIn(preview)) : shortened(block, limit, head);
  if (short.tokens + note >= block.tokens) return block;
  return note > 0 ? revised(short, { tokens: short.tokens + note }) : short;
}

export const truncate = defineStrategy({
  name: "truncate",
  label: "Cut long results",
  explanation: "Cuts the middle out of each long tool result as it arrives, so the cache is never broken.",
  options,
  detail({ tokens, chars, only, preview, recall }) {
    const limit = chars === undefined ? tokensText(tokens) : `${formatCount(chars)} characters`;
    const rest = preview === undefined ? "" : `, else ${preview > 0 ? "a preview" : "a note"}`;
    return `At most ${limit} a result${only ? ` of ${only}` : ""}${rest}${recall === false ? ", no recall" : ""}`;
  },
  traits: ({ keepPrunes, recall }) => ({ ...(keepPrunes && { keepsPrunes: true }), ...(recall && { recalls: true }) }),
  step(_, { prompt, step }, options) {
    const edits: Edit[] = [];
    // The step before is looked at again for results that were fetched after the strategy had seen it.
    for (let position = prompt.startOfStep(step - 1); position < prompt.length; position++) {
      const block = prompt.blocks[position] as PromptBlock;
      if (block.kind !== "tool-result" || (options.only && !isAmong(options.only, block.tool))) continue;
      // Cutting what the model has asked to see whole would only make it ask again.
      if (isRecall(block) || (block.recallId && block.step < step)) continue;
      const short = limited(block, options);
      const noted = options.recall && short !== block ? cutForRecall(block, short) : short;
      if (noted.tokens < block.tokens) edits.push({ op: "replace", block: noted });
    }
    return { state: null, edits };
  },
});
