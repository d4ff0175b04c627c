import type { PriceBook } from "@/lib/billing/price-book";
import { amount, fields } from "@/lib/importers/fields";
import { type Spend, worstOf } from "@/lib/runs/ledger";
import { sum } from "@/lib/stats/basics";
import type { History, Keyed, Piece } from "./history";

/** For a request that sets no limit. The gateway adds none, since that would change the request. */
const UNLIMITED_OUTPUT_TOKENS = 32_000;
/** As much text as costs what the largest image does. */
const IMAGE_BYTES = 10_000;

/** The most that a request could cost. An image is billed by its area, and not by the length of its data. */
export function worstCost({ body, model }: History, json: string, sent: (Keyed | Piece)[], prices: PriceBook): Spend {
  const images = sent.flatMap((block) =>
    "opaque" in block && block.draft.kind === "image" ? fields(block.opaque) : [],
  );
  const bytes = Buffer.byteLength(json) + sum(images.map((image) => IMAGE_BYTES - JSON.stringify(image).length));
  const output = amount(body.max_completion_tokens) ?? amount(body.max_tokens) ?? UNLIMITED_OUTPUT_TOKENS;
  return worstOf(bytes, output * (amount(body.n) || 1), model, prices);
}
