import type { ActionResult } from "@/lib/server/web/action";
import { request } from "./navigation";

export const CONNECTION_LOST = "The connection was lost.";

/** Sends a file or a form to one of the app's routes, since a server action's body is limited to 1 MB. */
export async function post<Value>(url: string, body: BodyInit, lost = CONNECTION_LOST): Promise<ActionResult<Value>> {
  try {
    const response = await request(url, { method: "POST", body });
    const answer = await response.json();
    return response.ok ? { ok: true, value: answer } : { ok: false, error: answer.error.message };
  } catch {
    return { ok: false, error: lost };
  }
}
