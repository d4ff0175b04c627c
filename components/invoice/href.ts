import type { Period } from "@/lib/engine/calendar";

export function invoiceHref(query: Partial<Period & Record<"month" | "provider", string>> = {}): string {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return `/spend/invoice${search && `?${search}`}`;
}
