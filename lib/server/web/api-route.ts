import type { Db } from "@/db/types";
import { authenticateKey } from "@/lib/server/services/api-keys/authenticate";
import { ServiceError } from "@/lib/server/services/error";
import type { Caller } from "@/lib/server/services/jobs";
import type { Context } from "@/lib/server/services/service";
import { contextOf, currentRuntime } from "./current-runtime";
import { respond } from "./respond";

/** A route handler for a program, which acts as the member whose API key it sends. Cookies count for nothing. */
export function apiRoute<Params = Record<string, string>>(
  handle: (context: Context, request: Request, params: Params) => Promise<Response | object>,
  authenticate: (db: Db, key: string) => Promise<Caller> = authenticateKey,
) {
  return async (request: Request, { params }: { params: Promise<Params> }): Promise<Response> => {
    // Anthropic's SDKs send it as `x-api-key`, and Google's as `x-goog-api-key`.
    const key =
      request.headers.get("authorization")?.match(/^Bearer +(\S+)$/i)?.[1] ??
      request.headers.get("x-api-key") ??
      request.headers.get("x-goog-api-key");
    const response = await respond(async () => {
      if (!key) throw new ServiceError("unauthorized", "Send an API key in the header `Authorization: Bearer <key>`.");
      return handle(contextOf(await authenticate(currentRuntime().db, key)), request, await params);
    });
    if (response.status === 401) response.headers.set("www-authenticate", "Bearer");
    return response;
  };
}
