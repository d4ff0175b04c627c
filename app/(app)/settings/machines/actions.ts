"use server";

import { publicOrigin } from "@/components/shell/origin";
import { setUpCommand } from "@/lib/server/api/sync-client";
import { createUploadKey } from "@/lib/server/services/api-keys/create";
import { removeMachine } from "@/lib/server/services/machines/remove";
import { type ActionResult, action } from "@/lib/server/web/action";

export async function makeSetUpCommand(input: { person?: string; hook: boolean }): Promise<ActionResult<string>> {
  const result = await action(createUploadKey)(input);
  if (!result.ok) return result;
  return { ok: true, value: setUpCommand({ origin: await publicOrigin(), key: result.value.key, hook: input.hook }) };
}

export const forgetMachine = action(removeMachine);
