import type { Usage } from "@/lib/engine/trace/usage";

/** What a provider charged for one thing on one UTC day: in dollars, or in tokens that are still to be priced. */
export interface InvoiceLine {
  day: string;
  /** With neither a model nor an item, the export is not split by what was charged for. */
  model: string | null;
  /** A charge that is not for a model's tokens. */
  item: string | null;
  /** The provider's workspace or project. */
  group: string | null;
  key: string | null;
  usd?: number;
  /** Before a discount, where the export says. */
  listUsd?: number;
  usage?: Usage;
  /** Whether the prompts were in the long-context band, where the export says. */
  isLong?: boolean;
}

export interface InvoiceFile {
  /** Null for a table that does not say. */
  provider: string | null;
  kind: "cost" | "usage";
  /** The UTC days that it speaks for, those without a line included. */
  from: string;
  to: string;
  lines: InvoiceLine[];
  warnings: string[];
}
