import type { NextRequest } from "next/server";
import { respond } from "@/lib/server/web/respond";
import { returnFromProvider } from "@/lib/server/web/single-sign-on";

export function GET(request: NextRequest): Promise<Response> {
  return respond(async () => {
    const location = await returnFromProvider(request.nextUrl.searchParams);
    return new Response(null, { status: 303, headers: { location } });
  });
}
