import { LIMITS } from "@/lib/importers/limits";
import { saveTaskFile } from "@/lib/services/runs/task-files";
import { requireRole } from "@/lib/services/service";
import { readBody } from "@/lib/web/read-body";
import { route } from "@/lib/web/route";

/** The body is one file or zip. `?name=` is its name, and `?environment=` says whose tasks it holds. */
export const POST = route(async (context, request) => {
  requireRole(context, "member");
  const query = request.nextUrl.searchParams;
  const bytes = await readBody(request, LIMITS.fileBytes);
  return saveTaskFile(context, { name: query.get("name") ?? "", environment: query.get("environment") ?? "", bytes });
});
