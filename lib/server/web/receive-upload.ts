import { LIMITS } from "@/lib/server/limits";
import { ServiceError } from "@/lib/server/services/error";
import type { Origin } from "@/lib/server/services/people/identify";
import { type Context, requireRole } from "@/lib/server/services/service";
import { noteFiles } from "@/lib/server/services/traces/unread";
import { type FileResult, uploadFile } from "@/lib/server/services/traces/upload";
import { readBody } from "./read-body";

/** Imports a request's body as one file. One that is too large to take still counts as not read. */
export async function receiveUpload(
  context: Context,
  request: Request,
  name: string,
  origin?: Origin,
): Promise<FileResult[]> {
  // The service checks this too, but only once the whole body has been read.
  requireRole(context, "member");
  try {
    const bytes = await readBody(request, LIMITS.fileBytes);
    return await uploadFile(context, { name, origin, bytes, isHandedOver: bytes.length === bytes.buffer.byteLength });
  } catch (error) {
    if (error instanceof ServiceError && error.code === "too-large") {
      await noteFiles(context, [{ name, status: "failed", error: error.message }]);
    }
    throw error;
  }
}
