import { type Pricing, priceBook } from "@/lib/billing/price-book";
import { summarizeTrace } from "@/lib/billing/summary";
import { exportTrace } from "@/lib/importers/formats/turnweigh";
import { profileTrace } from "@/lib/replay/profile";
import { type StepRequest, viewStep } from "@/lib/replay/step-view";
import { unpackTrace } from "@/lib/trace/pack";

export function pricePacked({ packed, pricing }: { packed: Uint8Array; pricing: Pricing }) {
  const { costUsd, warnings } = summarizeTrace(unpackTrace(packed), priceBook(pricing));
  return { costUsd, warnings };
}

export function profilePacked({ packed, pricing, thread }: { packed: Uint8Array; pricing: Pricing; thread?: number }) {
  return profileTrace(unpackTrace(packed), priceBook(pricing), thread);
}

export function viewPackedStep({ packed, ...request }: StepRequest & { packed: Uint8Array }) {
  return viewStep(unpackTrace(packed), request);
}

export function exportPacked(stored: { packed: Uint8Array; tags: Record<string, string>; generated: boolean }) {
  const { packed, tags, generated } = stored;
  return new TextEncoder().encode(exportTrace({ ...unpackTrace(packed), tags, generated: generated || undefined }));
}
