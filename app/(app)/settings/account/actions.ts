"use server";

import { changePassword } from "@/lib/services/accounts/change-password";
import { act } from "@/lib/web/action";
import { requireSession } from "@/lib/web/session";

export async function savePassword(current: string, password: string) {
  const { sessionId } = await requireSession();
  return act(changePassword, { current, password, sessionId });
}
