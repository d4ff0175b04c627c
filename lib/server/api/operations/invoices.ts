import { z } from "zod";
import { getInvoice, invoiceQuery } from "@/lib/server/services/invoices/compare";
import { deleteInvoice, invoiceLabels, listInvoices } from "@/lib/server/services/invoices/exports";
import { receiveInvoice } from "@/lib/server/web/receive-invoice";
import { operation } from "../operation";
import { invoiceBody, invoiceExportBody } from "../schemas/invoice";

export const invoices = {
  load: operation({
    method: "post",
    path: "/invoices",
    summary: "Load a provider's cost or usage export",
    query: invoiceLabels,
    takesFile: true,
    status: 201,
    response: invoiceExportBody,
    run: (context, { request }) => receiveInvoice(context, request),
  }),
  list: operation({
    method: "get",
    path: "/invoices",
    summary: "List the loaded exports",
    response: z.object({ data: z.array(invoiceExportBody) }),
    run: async (context) => ({ data: await listInvoices(context, {}) }),
  }),
  compare: operation({
    method: "get",
    path: "/invoices/explained",
    summary: "Get how much of each provider's charges the logs explain, by UTC day and model",
    query: invoiceQuery,
    response: invoiceBody,
    run: (context, { query }) => getInvoice(context, query),
  }),
  delete: operation({
    method: "delete",
    path: "/invoices/{id}",
    summary: "Delete an export",
    run: (context, { id }) => deleteInvoice(context, { id }),
  }),
};
