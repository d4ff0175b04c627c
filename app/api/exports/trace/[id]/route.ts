import { downloadTrace } from "@/lib/export/trace";
import { route } from "@/lib/web/route";

export const GET = route((context, _request, { id }: { id: string }) => downloadTrace(context, id));
