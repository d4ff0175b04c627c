"use server";

import { deleteInvoice } from "@/lib/server/services/invoices/exports";
import { action } from "@/lib/server/web/action";

export const removeInvoice = action(deleteInvoice);
