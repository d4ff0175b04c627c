import { downloadSpend } from "@/lib/server/web/download-spend";
import { route } from "@/lib/server/web/route";

export const GET = route((context, request) =>
  downloadSpend(context, Object.fromEntries(request.nextUrl.searchParams)),
);
