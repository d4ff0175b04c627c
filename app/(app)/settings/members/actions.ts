"use server";

import { headers } from "next/headers";
import { createInvitation } from "@/lib/server/services/invitations/create";
import { revokeInvitation } from "@/lib/server/services/invitations/revoke";
import { removeMember } from "@/lib/server/services/members/remove";
import { setRole } from "@/lib/server/services/members/set-role";
import { setJoinRule } from "@/lib/server/services/single-sign-on/join-rule";
import { createWorkspace } from "@/lib/server/services/workspaces/create";
import { renameWorkspace } from "@/lib/server/services/workspaces/rename";
import { type ActionResult, action, quietAction } from "@/lib/server/web/action";
import { currentRuntime } from "@/lib/server/web/current-runtime";

export const saveRole = action(setRole);
export const endMembership = action(removeMember);

export async function invite(input: Parameters<typeof createInvitation>[1]): Promise<ActionResult<string>> {
  const result = await action(createInvitation)(input);
  if (!result.ok) return result;
  const origin = currentRuntime().settings.publicUrl?.origin ?? (await headers()).get("origin");
  return { ok: true, value: `${origin}/invite/${result.value.token}` };
}

export const withdrawInvitation = action(revokeInvitation);
export const saveJoinRule = action(setJoinRule);
export const saveWorkspaceName = action(renameWorkspace);
export const addWorkspace = quietAction(createWorkspace);
