import { HOME } from "@/components/shell/lists";
import { switchWorkspace } from "@/lib/server/services/workspaces/switch";
import { load } from "@/lib/server/web/page";
import { goTo, requireSession } from "@/lib/server/web/session";

/** A workspace's own address, which the account menu links to. */
export default async function WorkspacePage() {
  const { sessionId } = await requireSession();
  await load(switchWorkspace, { sessionId });
  return goTo(HOME);
}
