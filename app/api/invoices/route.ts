import { receiveInvoice } from "@/lib/server/web/receive-invoice";
import { route } from "@/lib/server/web/route";

export const POST = route(receiveInvoice);
