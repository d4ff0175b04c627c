import { LIMITS } from "@/lib/importers/limits";
import { requireRole } from "@/lib/services/service";
import { knownFiles } from "@/lib/services/traces/known-files";
import { uploadFile } from "@/lib/services/traces/upload";
import { readBody } from "@/lib/web/read-body";
import { route } from "@/lib/web/route";

/** Says which of the files named by `?sha256=` are already here. */
export const GET = route((context, { nextUrl }) =>
  knownFiles(context, { sha256s: nextUrl.searchParams.getAll("sha256") }),
);

/** The body is one file, and `?name=` is its name. */
export const POST = route(async (context, request) => {
  // The service checks this too, but only once the whole body has been read.
  requireRole(context, "member");
  const bytes = await readBody(request, LIMITS.fileBytes);
  return { files: await uploadFile(context, { name: request.nextUrl.searchParams.get("name") ?? "", bytes }) };
});
