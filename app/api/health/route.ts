import { isDatabaseUp } from "@/lib/services/health/check";
import { currentRuntime } from "@/lib/web/current-runtime";

export async function GET(): Promise<Response> {
  if (await isDatabaseUp(currentRuntime().db)) return Response.json({ status: "ok" });
  return Response.json({ error: { code: "unavailable", message: "The database did not answer." } }, { status: 503 });
}
