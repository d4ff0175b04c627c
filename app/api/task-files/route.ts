import { LIMITS } from "@/lib/server/limits";
import { saveTaskFile } from "@/lib/server/services/runs/task-files";
import { requireRole } from "@/lib/server/services/service";
import { readBody } from "@/lib/server/web/read-body";
import { route } from "@/lib/server/web/route";

/** The body is one file or zip. `?name=` is its name, `?environment=` says whose tasks it holds, and `?secrets=keep` masks none. */
export const POST = route(async (context, request) => {
  requireRole(context, "member");
  const query = request.nextUrl.searchParams;
  const bytes = await readBody(request, LIMITS.fileBytes);
  const [name, environment] = [query.get("name") ?? "", query.get("environment") ?? ""];
  return saveTaskFile(context, { name, environment, bytes, keepSecrets: query.get("secrets") === "keep" });
});
