import { type Pricing, priceBook } from "@/lib/billing/price-book";
import { type Recording, toTrace } from "@/lib/gateway/trace";
import { sum } from "@/lib/stats/basics";
import type { Draft } from "@/lib/trace/builder";
import { prepareTrace } from "./import-upload";

/** Blocks come as the JSON that is stored, so that the calling thread need not read them. */
export function buildConversation({
  blocks,
  pricing,
  ...recording
}: Omit<Recording, "blocks"> & { blocks: { key: string; json: string; secrets: number }[]; pricing: Pricing }) {
  const prices = priceBook(pricing);
  const drafts = new Map(blocks.map(({ key, json }): [string, Draft] => [key, JSON.parse(json)]));
  const trace = toTrace({ ...recording, blocks: drafts }, prices);
  if (!trace) return null;
  const { row, content } = prepareTrace(trace, prices);
  return { row: { ...row, secretsMasked: row.secretsMasked + sum(blocks.map(({ secrets }) => secrets)) }, content };
}
