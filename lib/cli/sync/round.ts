import { formatCount } from "@/lib/engine/format";
import { tallyUploads } from "@/lib/engine/importers/tally";
import { sum } from "@/lib/engine/stats/basics";
import { REVISION } from "@/lib/engine/trace/revision";
import type { Job } from "./job";
import { outerName } from "./names";
import { connect, type FileResult } from "./server";
import type { Source } from "./source";
import { type Held, survey } from "./survey";
import { askTerms } from "./terms";
import { alone } from "./turns";

export interface Outcome {
  files: FileResult[];
  held: Record<Held, number>;
  secretsMasked: number;
  figuresOnly: boolean;
  person: string | null;
  /** The server reads or masks logs better than this program. */
  outdated: boolean;
}

export const blankOutcome = (): Outcome => ({
  files: [],
  held: { unchanged: 0, deleted: 0, excluded: 0, running: 0, skipped: 0 },
  secretsMasked: 0,
  figuresOnly: false,
  person: null,
  outdated: false,
});

const HELD: Record<Held, string> = {
  unchanged: "unchanged",
  deleted: "deleted on the server (--resend brings them back)",
  excluded: "left out",
  running: "still running",
  skipped: "without a call to a model",
};

export function tally({ files, held }: Pick<Outcome, "files" | "held">): string {
  const counts = Object.entries(held).flatMap(([why, count]) =>
    count ? `${formatCount(count)} ${HELD[why as Held]}` : [],
  );
  return [tallyUploads(files), ...counts].filter(Boolean).join(", ");
}

/** An importer's own message can quote the log. */
const unreadOn = (machine: string) => `It could not be read on ${machine}. Run \`sync\` there for the cause.`;

interface Round {
  job: Job;
  resend?: boolean;
  find(): Source[];
  /** It is filled in as the round goes, so that it also tells of one that was cut short. */
  outcome: Outcome;
  onFile(result: FileResult): void;
}

/** Sends what the server lacks. Each file is acknowledged there once it is stored, so a round may end at any point. */
export function sendRound({ job, resend, find, outcome, onFile }: Round): Promise<void> {
  const server = connect(job.url, job.key);
  return alone(async (secret) => {
    const terms = await askTerms(server, job, secret, resend);
    const { machineId, sender, hashKey } = terms;
    const checkIn = { machineId, ...sender, figuresOnly: hashKey !== null, revision: REVISION };
    outcome.figuresOnly = checkIn.figuresOnly;
    outcome.outdated = terms.revision > REVISION;
    const note = (result: FileResult) => {
      outcome.files.push(result);
      onFile(result);
    };

    const { each, remember } = survey(find(), terms);
    for (const { source, key, held, parcels, failures, isKnownFailure, seen } of each()) {
      if (held) outcome.held[held]++;
      const results = await server.sendParcels(parcels, Object.entries(sender));
      outcome.secretsMasked += sum(parcels.map(({ secretsMasked }) => secretsMasked));
      for (const result of results) note(result);
      for (const { name, error } of failures) note({ name, status: "failed", error });

      const isStored = results.length > 0 && results.every((result) => result.status !== "failed");
      const [traceId] = results.flatMap((result) => ("traces" in result ? result.traces.map(({ id }) => id) : []));
      const log = isStored && seen.digest ? { key, digest: seen.digest, session: seen.session, traceId } : undefined;
      // Someone may have chosen to stop counting it.
      const unread = (isKnownFailure ? [] : failures).map(({ name }) => ({
        name: outerName({ ...source, name }, hashKey),
        error: unreadOn(job.machine),
      }));
      if (log || unread.length > 0) await server.checkIn({ ...checkIn, log, unread });
    }
    remember();
    outcome.person = (await server.checkIn(checkIn)).person;
  });
}
