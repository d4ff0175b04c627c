"use server";

import { dismissAlerts } from "@/lib/server/services/alerts/list";
import { resendAlert } from "@/lib/server/services/webhook/deliver";
import { action } from "@/lib/server/web/action";

export const markAlertsRead = action(dismissAlerts);
export const sendAlertAgain = action(resendAlert);
