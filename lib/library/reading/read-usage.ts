import { fingerprint } from "@/lib/engine/trace/call-keys";
import { joinLogs } from "@/lib/engine/trace/join";
import type { Trace } from "@/lib/engine/trace/types";
import { withCrew } from "./crew";
import { listFiles } from "./files";
import type { Input } from "./input";
import { KeptFile } from "./kept-file";
import type { Finding } from "./log-reader";
import { sessionsIn } from "./sessions";

/** Makes figures of a trace's usage. They are kept as JSON, and must hold none of its text. */
export interface Reckoning<Figures> {
  /** All beside the trace that they depend on. */
  terms: unknown;
  of(trace: Trace): Figures;
  /** Whether figures from an earlier run on the same terms still hold. */
  holds(figures: Figures): boolean;
}

/** Each trace's figures. It reads only the files that have changed, and those of the traces that this affects. */
export async function readUsage<Figures>(input: Input, reckoning: Reckoning<Figures>) {
  type File = KeptFile<Figures>;
  function read(unread: File[]): Promise<void> {
    const listed = unread.map((file) => file.listed);
    return withCrew(listed, input.helper, {}, async (crew) => {
      for (const [index, found] of (await crew.map("survey", listed, "usage")).entries()) unread[index]?.take(found);
    });
  }

  const files = listFiles(input.sources).map((listed): File => new KeptFile(listed, input.keeper));
  await read(files.filter(({ findings }) => !findings));
  const findings = files.flatMap((file) =>
    (file.findings ?? []).map(
      (one): Finding<{ file: File; position: number }> =>
        "log" in one ? { log: { ...one.log, source: { file, position: one.log.source } } } : one,
    ),
  );
  const { sessions, unread } = sessionsIn(findings, input);

  const terms = fingerprint(reckoning.terms);
  const plans = sessions.map(({ sources, ...surroundings }) => {
    const stamps = sources.map(({ file, position }) => file.stamp && [file.stamp, position]);
    const home = stamps.includes(null) ? undefined : sources[0]?.file;
    const key = fingerprint(terms, stamps, surroundings);
    const earlier = home?.recall(key);
    return { sources, surroundings, home, key, kept: earlier && reckoning.holds(earlier) ? earlier : undefined };
  });
  const needed = new Set(plans.flatMap(({ sources, kept }) => (kept ? [] : sources.map(({ file }) => file))));
  await read([...needed].filter(({ isRead }) => !isRead));

  const traces = plans.map(({ sources, surroundings, home, key, kept }) => {
    const logs = () => sources.map(({ file, position }) => file.logAt(position));
    const figures = kept ?? reckoning.of(joinLogs(logs(), surroundings));
    home?.note(key, figures);
    return figures;
  });
  for (const file of files) file.save();
  return { traces, unread };
}
