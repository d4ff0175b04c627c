import { entryOf } from "@/lib/engine/lists";
import { withEnding } from "@/lib/engine/trace/content/block";
import { type PromptBlock, revised } from "@/lib/engine/trace/prompt-block";

/** Whoever applies a strategy offers it beside the agent's own tools, and answers it. */
export const RECALL_TOOL = {
  name: "turnweigh_recall",
  description:
    "Returns the original text of a tool result that was removed or cut to save room. Such a result gives a recall id. Use it only when you need that text. It shows what the tool returned then, and runs nothing again.",
  schema: {
    type: "object",
    properties: {
      id: { type: "string", description: "The recall id." },
      part: { type: "integer", description: "Which part of a long result, from 1." },
    },
    required: ["id"],
  },
} as const;

/** In o200k tokens. An id's letters take about six. */
export const RECALL_TOKENS = { tool: 105, masked: 15, cut: 16 };

export const isRecall = ({ tool }: { tool?: string }) => tool === RECALL_TOOL.name;

/** A hash of the text, so that it outlasts the agent's own compaction and never comes to name another result. */
export function recallIdOf(text: string): string {
  const { length } = text;
  let low = 0x811c9dc5 | 0;
  let high = length;
  for (let index = 0; index < length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul((high << 5) | (high >>> 27), 0x9e3779b1) ^ low;
  }
  return toId(high, low);
}

/** Apart from the loop, which V8 compiles before it has ever ended, and would leave at this line each time. */
function toId(high: number, low: number): string {
  return ((high >>> 23) * 2 ** 32 + (low >>> 0)).toString(36).padStart(8, "0");
}

/** A search masks the same block under many settings, and fetches it again as another. */
const ids = new WeakMap<PromptBlock, string>();
const masked = new WeakMap<PromptBlock, PromptBlock>();

function idOf(block: PromptBlock): string {
  if (block.recallId) return block.recallId;
  const source = block.unpruned ?? (block.part?.of.text === block.text ? block.part.of : block);
  return entryOf(ids, source, () => recallIdOf(source.text));
}

export function maskedForRecall(result: PromptBlock): PromptBlock {
  const mask = () => {
    const recallId = idOf(result);
    const text = `[Old tool result removed. Recall id: ${recallId}]`;
    return revised(result, { text, tokens: RECALL_TOKENS.masked, form: "masked", recallId });
  };
  return result.form ? mask() : entryOf(masked, result, mask);
}

/** `short` is what is left of the result. */
export function cutForRecall(result: PromptBlock, short: PromptBlock): PromptBlock {
  const recallId = idOf(result);
  const ending = `\n[This result was cut. Recall id: ${recallId}]`;
  return revised(withEnding(short, ending, short.tokens + RECALL_TOKENS.cut), { recallId });
}
