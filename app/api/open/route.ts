import { HOME } from "@/components/shell/lists";
import { inWorkspace, pageFrom, signInFor } from "@/lib/server/address";
import { respond } from "@/lib/server/web/respond";
import { currentAddress, currentSession } from "@/lib/server/web/session";

/** Answers for every page's address that names no workspace. */
export function GET(): Promise<Response> {
  return respond(async () => {
    const page = pageFrom(await currentAddress()) ?? "/";
    const session = await currentSession();
    const location = session ? inWorkspace(session.workspace.id, page === "/" ? HOME : page) : signInFor(page);
    return new Response(null, { status: 307, headers: { location } });
  });
}
