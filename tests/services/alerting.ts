import { checkAlerts } from "@/lib/server/services/alerts/check";
import { listAlerts } from "@/lib/server/services/alerts/list";
import type { Context } from "@/lib/server/services/service";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { billedLog } from "../logs";

export const { signal } = new AbortController();

/** No worker checks it by the real clock. */
export const held = (context: Context): Context => ({
  ...context,
  queue: { ...context.queue, enqueue: async () => {} },
});

/** A day alone is its noon in UTC. */
const timeOf = (when: string) => (when.includes("T") ? when : `${when}T12:00:00Z`);

/** Uploads a conversation of calls that cost `usd` each. Use multiples of $3, which are whole tokens. */
export async function spend(context: Context, when: string, usd: number, { person, title, generated, ...rest } = {}) {
  const name = title ?? crypto.randomUUID();
  const bytes = billedLog(name, { at: timeOf(when), usage: { output: Math.round((usd / 15) * 1e6) }, ...rest });
  const [file] = await uploadFile(context, { name: `${name}.jsonl`, bytes, generated, origin: { person } });
  return file.traces[0].id;
}

/** Runs the check as at that time, and gives the alerts that it raised. */
export async function raisedAt(context: Context, when: string) {
  const before = new Set((await listAlerts(context, {})).rows.map(({ id }) => id));
  await checkAlerts(context, { signal, now: Date.parse(timeOf(when)) });
  return (await listAlerts(context, {})).rows.filter(({ id }) => !before.has(id));
}

export const titlesAt = async (context: Context, when: string) =>
  (await raisedAt(context, when)).map(({ title }) => title).sort();
