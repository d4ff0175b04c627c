import { and, eq, type SQL } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { traceSpend } from "@/db/schema/spend";
import { traces } from "@/db/schema/traces";
import type { Bucket } from "@/lib/engine/billing/buckets";
import { own } from "../own";
import type { Scope } from "../service";

export async function addBuckets(tx: Scope, traceId: string, buckets: Bucket[]): Promise<void> {
  const rows = buckets.map(({ at, ...bucket }, position) => ({
    ...{ ...bucket, traceId, position },
    at: at === null ? null : new Date(at),
  }));
  await own(tx, traceSpend).addNew(rows);
}

/** Writes a trace's row and its spend together, so that they always agree. With `only`, if that still holds of it. */
export async function writeFigures(
  tx: Scope,
  traceId: string,
  { buckets, ...row }: PgUpdateSetSource<typeof traces> & { buckets: Bucket[] },
  only?: SQL,
): Promise<void> {
  if ((await own(tx, traces).update(and(eq(traces.id, traceId), only), row)).length === 0) return;
  await tx.db.delete(traceSpend).where(eq(traceSpend.traceId, traceId));
  await addBuckets(tx, traceId, buckets);
}
