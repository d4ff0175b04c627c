"use server";

import { setAlertRules } from "@/lib/server/services/alerts/rules";
import { deleteWebhook, saveWebhook, testWebhook } from "@/lib/server/services/webhook/settings";
import { type ActionResult, action } from "@/lib/server/web/action";

export async function connectWebhook(input: Record<"url" | "appOrigin", string>): Promise<ActionResult<string>> {
  const result = await action(saveWebhook)(input);
  return result.ok ? { ok: true, value: result.value.signingSecret } : result;
}

export const removeWebhook = action(deleteWebhook);
export const sendTestAlert = action(testWebhook);
export const saveAlertRules = action(setAlertRules);
