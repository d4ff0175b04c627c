import type { Db } from "@/db/types";
import { authenticateKey } from "@/lib/server/services/api-keys/authenticate";
import { ServiceError } from "@/lib/server/services/error";
import type { Caller } from "@/lib/server/services/jobs";
import type { Context } from "@/lib/server/services/service";
import { contextOf, currentRuntime } from "./current-runtime";
import { respond } from "./respond";

type Addressed = Pick<Request, "headers" | "url">;

/** Each provider's clients send it in their own way. Gemini's may put it in the address, which only the gateway allows. */
export function keyOf({ headers, url }: Addressed): string | null {
  const bearer = headers.get("authorization")?.match(/^Bearer +(\S+)$/i)?.[1];
  const sent = bearer ?? headers.get("x-api-key") ?? headers.get("x-goog-api-key");
  if (sent) return sent;
  const { pathname, searchParams } = new URL(url);
  return pathname.startsWith("/api/v1/gateway/") ? searchParams.get("key") : null;
}

/** A route handler for a program, which acts as the member whose API key it sends. Cookies count for nothing. */
export function apiRoute<Params = Record<string, string>, Asked extends Addressed = Request>(
  handle: (context: Context, request: Asked, params: Params) => Promise<Response | object>,
  authenticate: (db: Db, key: string) => Promise<Caller> = authenticateKey,
) {
  return async (request: Asked, { params }: { params: Promise<Params> }): Promise<Response> => {
    const key = keyOf(request);
    const response = await respond(async () => {
      if (!key) throw new ServiceError("unauthorized", "Send an API key in the header `Authorization: Bearer <key>`.");
      return handle(contextOf(await authenticate(currentRuntime().db, key)), request, await params);
    });
    if (response.status === 401) response.headers.set("www-authenticate", "Bearer");
    return response;
  };
}
