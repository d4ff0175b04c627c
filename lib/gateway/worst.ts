import type { PriceBook } from "@/lib/engine/billing/price-book";
import { usageCostUsd } from "@/lib/engine/billing/rates";
import { serviceOf } from "@/lib/engine/importers/dialects/service";
import { fields } from "@/lib/engine/importers/fields";
import { worstOf } from "@/lib/engine/models/cap";
import type { Spend } from "@/lib/engine/models/types";
import { sum } from "@/lib/engine/stats/basics";
import { plainUsage, type Service } from "@/lib/engine/trace/usage";
import type { Dialect } from "./dialects/dialect";
import type { History, Keyed, Piece } from "./history";

/** For a request that sets no limit, to a model whose own is not known. */
export const ADDED_LIMIT_TOKENS = 32_000;
/** The most that these models write in one reply, thinking included. */
const MAX_OUTPUT_TOKENS: [RegExp, number][] = [
  [/^gpt-5-pro/, 272_000],
  [/^gpt-[56]/, 128_000],
  [/^o[134](-|$)/, 100_000],
  [/^gpt-4[.-]1/, 32_768],
  [/^gpt-4o/, 16_384],
  [/^gemini-[23]/, 65_536],
];
/** As much text as costs what the largest image does. */
const IMAGE_BYTES = 5_000;
const ONE_TOKEN_EACH = plainUsage(1, 1);

/** The request's own limit on its reply, else the model's. Null if the gateway has to set one. */
export function outputLimit({ dialect, body, model }: History<Dialect>): number | null {
  const name = model.slice(model.lastIndexOf("/") + 1);
  return dialect.asked(body).limit || (MAX_OUTPUT_TOKENS.find(([family]) => family.test(name))?.[1] ?? null);
}

/** The most that a request could cost. An image is billed by its area, and not by the length of its data. */
export function worstCost(history: History<Dialect>, json: Buffer, sent: (Keyed | Piece)[], prices: PriceBook): Spend {
  const { dialect, body, model } = history;
  const images = sent.filter((block): block is Piece => block.draft.kind === "image" && "opaque" in block);
  const bytes = json.length + sum(images.map(({ opaque }) => IMAGE_BYTES - JSON.stringify(fields(opaque)).length));
  const output = outputLimit(history) ?? ADDED_LIMIT_TOKENS;
  const { usd, tokens } = worstOf(
    bytes,
    output * (dialect.asked(body).replies || 1),
    model,
    prices,
    json.includes('"1h"'),
  );
  return { usd: usd * premium(serviceOf(body), model, prices), tokens };
}

/** How many times dearer the service that a request asks for is. A cheaper one may not be granted. */
function premium(service: Service, model: string, prices: PriceBook): number {
  const card = prices.ratesAt(model, Date.now());
  const standard = card && usageCostUsd(card, ONE_TOKEN_EACH);
  return card && standard ? Math.max(1, usageCostUsd(card, { ...ONE_TOKEN_EACH, ...service }) / standard) : 1;
}
