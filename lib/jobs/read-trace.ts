import { type Pricing, priceBook } from "@/lib/billing/price-book";
import { profileTrace } from "@/lib/replay/profile";
import { type StepRequest, viewStep } from "@/lib/replay/step-view";
import { unpackTrace } from "@/lib/trace/pack";

export function profilePacked({ packed, pricing, thread }: { packed: Uint8Array; pricing: Pricing; thread?: number }) {
  return profileTrace(unpackTrace(packed), priceBook(pricing), thread);
}

export function viewPackedStep({ packed, ...request }: StepRequest & { packed: Uint8Array }) {
  return viewStep(unpackTrace(packed), request);
}
