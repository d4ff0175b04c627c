import { type Pricing, priceBook } from "@/lib/engine/billing/price-book";
import { sum } from "@/lib/engine/stats/basics";
import type { Draft } from "@/lib/engine/trace/builder";
import { type Recording, toTrace } from "@/lib/gateway/trace";
import { signsOf } from "@/lib/reports/experiment/signs";
import { prepareTrace } from "./import-upload";

/** Blocks come as the JSON that is stored, so that the calling thread need not read them. */
type Stored = Omit<Recording, "blocks"> & { blocks: { key: string; json: string; secrets: number }[] };

/** `specs` are the strategies whose effect on it is to be predicted. */
export function buildConversation({
  blocks,
  pricing,
  specs,
  ...recording
}: Stored & { pricing: Pricing; specs: string[] }) {
  const prices = priceBook(pricing);
  const drafts = new Map(blocks.map(({ key, json }): [string, Draft] => [key, JSON.parse(json)]));
  const trace = toTrace({ ...recording, blocks: drafts }, prices);
  if (!trace) return null;
  const { row, content } = prepareTrace(trace, prices);
  const secretsMasked = row.secretsMasked + sum(blocks.map(({ secrets }) => secrets));
  const failed = recording.calls.filter(({ flags }) => flags.some(({ kind }) => kind === "provider-failed"));
  return { row: { ...row, secretsMasked }, content, signs: signsOf(trace, prices, specs, failed.length) };
}
