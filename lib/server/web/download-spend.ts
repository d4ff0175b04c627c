import type { Context } from "@/lib/server/services/service";
import { listSpendRows } from "@/lib/server/services/spend/export";
import { batchesOf } from "../batches";
import { csvStream } from "../export/csv";
import { attachment } from "../export/download";

const BATCH_ROWS = 1_000;

export async function downloadSpend(context: Context, query: Parameters<typeof listSpendRows>[1]): Promise<Response> {
  const { period, columns, rows } = await listSpendRows(context, query);
  const name = `spend-${period.from}-to-${period.to}.csv`;
  return attachment(csvStream(columns, batchesOf(rows, BATCH_ROWS)), "text/csv; charset=utf-8", name);
}
