import { daysOf, type Period } from "@/lib/engine/calendar";
import type { InvoiceFile } from "@/lib/engine/importers/invoices/types";

export type Loaded = Pick<InvoiceFile, "kind" | "from" | "to"> & { provider: string; organization: string };

/**
 * The days on which each export counts, given them newest first. An organization's day comes from its newest cost
 * export, or else its newest usage export, so that nothing counts twice and deleting one brings back the one before.
 */
export function daysInUse<Export extends Loaded>(
  exports: readonly Export[],
  period?: Period,
): Map<Export, Set<string>> {
  const taken = new Set<string>();
  const ranked = exports.toSorted((a, b) => Number(b.kind === "cost") - Number(a.kind === "cost"));
  return new Map(
    ranked.map((one) => {
      const days = daysOf(one).filter((day) => {
        const key = JSON.stringify([one.provider, one.organization.toLowerCase(), day]);
        return (!period || (period.from <= day && day <= period.to)) && !taken.has(key) && taken.add(key);
      });
      return [one, new Set(days)];
    }),
  );
}
