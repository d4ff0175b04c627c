import { formatBytes } from "@/lib/engine/format";
import { loadInvoice } from "@/lib/server/services/invoices/exports";
import { type Context, requireRole } from "@/lib/server/services/service";
import { readBody } from "./read-body";

const MAX_BYTES = 30e6;

/** The body is one export, and the query holds its labels. */
export async function receiveInvoice(context: Context, request: Request) {
  requireRole(context, "member");
  const refusal = `An export can be at most ${formatBytes(MAX_BYTES)}. Export fewer days at a time.`;
  const bytes = new Uint8Array(await readBody(request, MAX_BYTES, refusal));
  return loadInvoice(context, { ...Object.fromEntries(new URL(request.url).searchParams), bytes });
}
