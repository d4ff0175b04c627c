import { BASELINE_SPEC, parseSpec } from "@/lib/strategies/spec";
import type { WriterLink } from "./compactors";
import { type LoggedWriters, type ReplayOptions, replayThread } from "./loop";
import type { PreparedThread } from "./prepare";

/** Bills, under a scenario, the logged calls that wrote the summaries of the thread at index `host`. */
export function loggedWriters(
  links: WriterLink[],
  host: number,
  prepared: (thread: number) => PreparedThread,
  { scenario, prices }: ReplayOptions,
): LoggedWriters {
  const own = links.filter((link) => link.host.thread === host);
  const writers: LoggedWriters = new Map();
  for (const thread of new Set(own.map(({ writer }) => writer.thread))) {
    const hosts = new Map(
      own.flatMap((link) => (link.writer.thread === thread ? [[link.writer.step, link.host]] : [])),
    );
    const steps = replayThread(prepared(thread), parseSpec(BASELINE_SPEC), { scenario, prices });
    for (const { step, usage, terms } of steps) {
      const place = hosts.get(step);
      if (!place) continue;
      writers.set(place.step, [...(writers.get(place.step) ?? []), { event: place.event, usage, card: terms.card }]);
    }
  }
  return writers;
}
