import { diffChars } from "diff";
import { sum } from "@/lib/engine/stats/basics";
import { parseModelName } from "@/lib/engine/trace/model-names";
import { catalogueModels, findListed } from "./catalogue";
import { type Pricing, priceBook } from "./price-book";

/** Why a name that someone typed may be wrong. It is never refused, since new models have new names. */
export interface Doubt {
  problem: string;
  meant: string | null;
}

export const doubtSentence = ({ problem, meant }: Doubt) => (meant ? `${problem} Did you mean ${meant}?` : problem);

const plainOf = (model: string) => parseModelName(model).plain;

/** Letters to add and to remove. */
function distance(from: string, to: string): number {
  const changes = diffChars(from, to, { maxEditLength: Math.max(2, Math.floor(from.length / 4)) });
  return changes ? sum(changes.map(({ added, removed, count }) => (added || removed ? count : 0))) : Infinity;
}

/** The other name that is nearest, if any is near. A date, a route and capitals make no difference. */
export function likelyMeant(typed: string, known: readonly string[]): string | null {
  const [whole, plain] = [typed.toLowerCase(), plainOf(typed)];
  const [nearest] = known
    .filter((name) => name !== typed)
    .map((name) => ({ name, whole: distance(whole, name.toLowerCase()), plain: distance(plain, plainOf(name)) }))
    .filter(({ whole, plain }) => Math.min(whole, plain) < Infinity)
    .sort((a, b) => a.plain - b.plain || a.whole - b.whole);
  return nearest?.name ?? null;
}

/** For a model whose prices are asked for. A catalogue also matches by a name's start, which can hide a slip. */
export function doubtPriced(model: string, pricing: Pricing): Doubt | null {
  if (Object.hasOwn(pricing.overrides, model)) return null;
  const meant = () => likelyMeant(model, [...Object.keys(pricing.overrides), ...catalogueModels()]);
  if (!priceBook(pricing).ratesAt(model, null)) return { problem: `No price is known for ${model}.`, meant: meant() };
  const { name, listings } = findListed(model, pricing);
  const entry = listings[0]?.model;
  if (!entry || plainOf(entry.id) === name.plain) return null;
  const isAlias = JSON.stringify(entry.match).includes(JSON.stringify(name.plain));
  return isAlias ? null : { problem: `${model} is not listed, and takes the prices of ${entry.id}.`, meant: meant() };
}

/** For a model that is given a price, which holds for that exact name alone. */
export function doubtUsed(model: string, used: readonly string[]): Doubt | null {
  return used.includes(model) ? null : { problem: `No trace calls ${model}.`, meant: likelyMeant(model, used) };
}

/** For a model that will be called. Providers list a dated name or a tag, and take the name without it. */
export function doubtServed(model: string, server: { name: string; models: readonly string[] }): Doubt | null {
  const isListed = server.models.some((name) =>
    [name, name.replace(/(-20\d\d-?\d\d-?\d\d|:latest)$/, "")].includes(model),
  );
  return isListed
    ? null
    : { problem: `${server.name} does not list ${model}.`, meant: likelyMeant(model, server.models) };
}
