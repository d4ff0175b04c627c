import { type Pricing, priceBook } from "@/lib/engine/billing/price-book";
import { exportTrace } from "@/lib/engine/importers/formats/turnweigh";
import { openingOf } from "@/lib/engine/importers/outcomes/opening";
import { listSteps, profileTrace } from "@/lib/engine/replay/profile";
import { viewStep } from "@/lib/engine/replay/step-view";
import type { Trace } from "@/lib/engine/trace/types";
import { onTrace } from "./crossing";
import { figuresOf } from "./trace-figures";

type Priced = { pricing: Pricing };

/** What can change after a version has been stored. */
type Labels = Pick<Trace, "tags" | "taskId" | "outcome"> & { generated: boolean };

export const pricePacked = onTrace((trace, { pricing }: Priced) => figuresOf(trace, priceBook(pricing)));

export const profilePacked = onTrace((trace, { pricing, thread }: Priced & { thread?: number }) =>
  profileTrace(trace, priceBook(pricing), thread),
);

export const listPackedSteps = onTrace((trace, { pricing, ...query }: Priced & Parameters<typeof listSteps>[2]) =>
  listSteps(trace, priceBook(pricing), query),
);

export const viewPackedStep = onTrace(viewStep);

export const openingOfPacked = onTrace(openingOf);

export const exportPacked = onTrace((trace, { generated, ...labels }: Labels) =>
  new TextEncoder().encode(exportTrace({ ...trace, ...labels, generated: generated || undefined })),
);
