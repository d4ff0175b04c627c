import "server-only";
import type { NextRequest } from "next/server";
import { ServiceError, type ServiceErrorCode } from "@/lib/services/error";
import type { Context } from "@/lib/services/service";
import { userMessage } from "./action";
import { currentSession } from "./session";

const STATUS: Record<ServiceErrorCode | "internal", number> = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  "too-large": 413,
  internal: 500,
};

/** A route handler for a signed-in browser. It answers with its result as JSON, or `{ error: { code, message } }`. */
export function route<Params>(handle: (context: Context, request: NextRequest, params: Params) => Promise<unknown>) {
  return async (request: NextRequest, { params }: { params: Promise<Params> }): Promise<Response> => {
    try {
      const session = await currentSession();
      if (!session) throw new ServiceError("unauthorized", "You are signed out. Sign in and try again.");
      if (request.method !== "GET" && isFromElsewhere(request)) {
        throw new ServiceError("forbidden", "Requests from other sites are refused.");
      }
      const result = await handle(session.context, request, await params);
      return Response.json(result, { headers: { "cache-control": "no-store" } });
    } catch (error) {
      const code = error instanceof ServiceError ? error.code : "internal";
      return Response.json({ error: { code, message: userMessage(error) } }, { status: STATUS[code] });
    }
  };
}

/** SameSite cookies still travel from another port or subdomain. This is the check that Next makes for actions. */
function isFromElsewhere({ headers }: Request): boolean {
  const origin = headers.get("origin");
  return origin !== null && URL.parse(origin)?.host !== (headers.get("x-forwarded-host") ?? headers.get("host"));
}
