import type { RateCard } from "@/lib/engine/billing/rates";
import { type Content, charsOf } from "@/lib/engine/trace/content/block";
import { middleOf, passagesOf } from "@/lib/engine/trace/content/passages";
import type { Call, ContextEvent, Thread } from "@/lib/engine/trace/types";
import type { Usage } from "@/lib/engine/trace/usage";
import type { Terms } from "./meter";

interface Place {
  thread: number;
  step: number;
}

/** A compactor's call, and the event that put what it wrote into a prompt. */
export interface WriterLink {
  writer: Place;
  host: Place & { event: number };
}

/** A call that wrote text for a prompt. A logged one may be of another model than the agent's. */
export interface WriterCall {
  /** Where it is not the agent's. */
  model?: string | null;
  usage: Usage;
  card: RateCard | null;
}

interface Host {
  place: WriterLink["host"];
  kind: ContextEvent["kind"];
  call: Call;
  previousAt: number | null;
  /** From the middle of the longest text that it inserted. */
  excerpt: string | undefined;
}

export function hostsIn({ role, blocks, calls }: Thread, thread: number): Host[] {
  if (role === "compactor") return [];
  return calls.flatMap((call, step) =>
    call.events.flatMap(({ kind, splices }, event) => {
      if (kind !== "compaction" && kind !== "rewrite") return [];
      const inserted = splices.flatMap(({ insert }) => insert.flatMap((id) => blocks[id] ?? []));
      const excerpt = middleOf(inserted.reduce<Content>((a, b) => (charsOf(b) > charsOf(a) ? b : a), { text: "" }));
      return { place: { thread, step, event }, kind, call, previousAt: calls[step - 1]?.at ?? null, excerpt };
    }),
  );
}

/** Whether a call at this moment was made between the host's call and the one before it. */
export function isTimely({ call, previousAt }: Host, at: number | null): boolean {
  return at !== null && call.at !== null && (previousAt ?? 0) <= at && at <= call.at;
}

/** Matches by time and text, then by either alone, and for an undated call by order. What matches nothing has no link. */
export function linkWriters(threads: Thread[]): WriterLink[] {
  if (!threads.some(({ role }) => role === "compactor")) return [];
  const hosts = threads.flatMap(hostsIn);
  const taken = new Set<Host>();
  return threads.flatMap(({ role, blocks, calls }, thread) =>
    (role === "compactor" ? calls : []).flatMap(({ at, wrote, copied }, step) => {
      const written = new Set(wrote.flatMap((id) => (blocks[id] ? passagesOf(blocks[id]) : [])));
      const quotes = ({ excerpt }: Host) => excerpt !== undefined && written.has(excerpt);
      const isFree = (host: Host) => !taken.has(host);
      const alike = hosts.filter(({ call }) => call.copied === copied);
      const timely = alike.filter((host) => isTimely(host, at));
      const host =
        timely.filter(isFree).find(quotes) ??
        timely.find(quotes) ??
        alike.filter(isFree).find(quotes) ??
        timely[0] ??
        alike.find((host) => isFree(host) && host.kind === "compaction" && (at === null || host.call.at === null));
      if (!host) return [];
      taken.add(host);
      return { writer: { thread, step }, host: host.place };
    }),
  );
}

/** The same call, with its cache writes at the lifetime that the agent's own calls were given. */
export function atLifetime(usage: Usage, { lifetime, longLifetime }: Terms): Usage {
  if (lifetime === "recorded" || usage.cacheWrite === null) return usage;
  const written = usage.cacheWrite + usage.cacheWriteLong;
  return { ...usage, cacheWrite: longLifetime ? 0 : written, cacheWriteLong: longLifetime ? written : 0 };
}

/** The same call over a prompt of another size. */
export function resized(usage: Usage, factor: number): Usage {
  const scale = (tokens: number) => Math.round(tokens * factor);
  const { audio } = usage;
  return {
    ...usage,
    uncached: scale(usage.uncached),
    cacheRead: usage.cacheRead && scale(usage.cacheRead),
    cacheWrite: usage.cacheWrite && scale(usage.cacheWrite),
    cacheWriteLong: scale(usage.cacheWriteLong),
    ...(audio && { audio: { ...audio, uncached: scale(audio.uncached), cacheRead: scale(audio.cacheRead) } }),
  };
}
