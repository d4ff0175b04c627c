import { calcPrice, findProvider, type ModelPrice, type PriceCalculation } from "@pydantic/genai-prices";
import type { RateCard, Rates } from "./rates";

export const CATALOGUE = { name: "genai-prices 0.1.13", date: "2026-10-15" };

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** DeepSeek's V3.2 prices, which the catalogue lacks: it still has the V3 and R1 prices under these names. */
const DEEPSEEK_V32 = {
  models: new Set(["deepseek-chat", "deepseek-reasoner"]),
  from: Date.parse("2025-09-29T10:00:00Z"),
  price: { input_mtok: 0.28, cache_read_mtok: 0.028, output_mtok: 0.42 },
};

/** The catalogue charges DeepSeek V4's peak hours every day, even before they began and at weekends. */
function hasNoPeakHours(model: string, at: number): boolean {
  if (!/deepseek-(v4|flash)/.test(model)) return false;
  const beijingDay = new Date(at + 8 * HOUR_MS).getUTCDay();
  const weekend = at >= Date.parse("2026-08-23") && (beijingDay === 0 || beijingDay === 6);
  return weekend || at < Date.parse("2026-08-17");
}

/** OpenRouter answers as `claude-4.6-sonnet-20260217`, for what Anthropic calls `claude-sonnet-4-6`. */
const ROUTED_CLAUDE = /^claude-(\d)\.(\d)-([a-z]+)-\d{8}$/;

function lookUp(model: string, at: number): PriceCalculation | null {
  const timestamp = new Date(hasNoPeakHours(model, at) ? at - (at % DAY_MS) + 12 * HOUR_MS : at);
  const find = (id: string, providerId?: string) => calcPrice({ input_tokens: 0 }, id, { timestamp, providerId });
  if (/^([a-z-]+\.)?anthropic\./.test(model)) return find(model, "aws");
  const [route = "", ...rest] = model.split("/");
  if (rest.length === 0) return find(model);
  const name = rest.at(-1) ?? model;
  return find(rest.join("/"), route) ?? find(name) ?? find(name.replace(ROUTED_CLAUDE, "claude-$3-$1-$2"));
}

function ratesAbove(price: ModelPrice, tokens: number): Rates | null {
  const rate = (key: string) => {
    const value = price[key];
    return typeof value === "object"
      ? (value.tiers.findLast((tier) => tier.start <= tokens)?.price ?? value.base)
      : value;
  };
  const input = rate("input_mtok");
  const output = rate("output_mtok");
  if (input === undefined || output === undefined) return null;
  const cacheWrite = rate("cache_write_mtok") ?? input;
  return {
    input,
    output,
    cacheRead: rate("cache_read_mtok") ?? input,
    cacheWrite,
    cacheWriteLong: rate("cache_write_1h_mtok") ?? cacheWrite,
  };
}

/** The list prices of a model at a moment, or null if the catalogue does not know the model. */
export function catalogueRates(model: string, at: number): RateCard | null {
  const found = lookUp(model, at);
  if (!found) return null;
  const corrected = DEEPSEEK_V32.models.has(found.model.id) && at >= DEEPSEEK_V32.from;
  const price: ModelPrice = corrected ? DEEPSEEK_V32.price : found.model_price;
  const base = ratesAbove(price, -1);
  if (!base) return null;
  const starts = Object.values(price).flatMap((value) => (typeof value === "object" ? value.tiers : []));
  const tiers = [...new Set(starts.map((tier) => tier.start))]
    .sort((a, b) => a - b)
    .map((aboveTokens) => ({ aboveTokens, rates: ratesAbove(price, aboveTokens) ?? base }));
  return { source: "catalogue", base, tiers };
}

/** The catalogue's own name for a model, which holds none of the text that the log gave. */
export function catalogueName(model: string): string | null {
  return lookUp(model, Date.parse(CATALOGUE.date))?.model.id ?? null;
}

export function catalogueWindowTokens(model: string): number | null {
  return lookUp(model, Date.parse(CATALOGUE.date))?.model.context_window ?? null;
}

/** The main providers' current chat models, to suggest in forms. */
export function catalogueModels(): string[] {
  return ["anthropic", "openai", "google", "deepseek", "moonshotai"]
    .flatMap((providerId) => findProvider({ providerId })?.models ?? [])
    .filter(({ id, deprecated }) => !deprecated && /^(claude|gpt|gemini|deepseek|kimi)-/.test(id))
    .map(({ id }) => id)
    .filter(
      (id) => !/audio|image|realtime|tts|transcribe|embedding|live|vision/.test(id) && catalogueRates(id, Date.now()),
    );
}
