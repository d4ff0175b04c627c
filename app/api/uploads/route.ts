import { requireRole } from "@/lib/services/service";
import { uploadFile } from "@/lib/services/traces/upload";
import { currentRuntime } from "@/lib/web/current-runtime";
import { readBody } from "@/lib/web/read-body";
import { route } from "@/lib/web/route";

/** The body is one file, and `?name=` is its name. */
export const POST = route(async (context, request) => {
  // The service checks this too, but only once the whole body has been read.
  requireRole(context, "member");
  const bytes = await readBody(request, currentRuntime().settings.maxUploadBytes);
  return { files: await uploadFile(context, { name: request.nextUrl.searchParams.get("name") ?? "", bytes }) };
});
