import type { Delivery } from "@/lib/reports/alerts";

const WORDS: Record<Delivery, string> = {
  pending: "Waiting to be sent",
  sent: "Sent to the webhook",
  unconfirmed: "Sent, but not confirmed",
  failed: "Not sent",
};

export const describeDelivery = (delivery: Delivery, error: string | null) =>
  error ? `${WORDS[delivery]}: ${error}` : WORDS[delivery];
