import { hash } from "node:crypto";
import { rmSync } from "node:fs";
import { statusOf } from "@/lib/engine/importers/error";
import { fingerprint } from "@/lib/engine/trace/call-keys";
import { repositoryOf } from "@/lib/engine/trace/repository";
import { REVISION } from "@/lib/engine/trace/revision";
import type { Trace } from "@/lib/engine/trace/types";
import type { Failure } from "@/lib/library/reading/files";
import type { SyncState } from "@/lib/server/services/machines/bodies";
import { version } from "@/package.json";
import { SEEN, type Seen } from "./disk";
import { excludes } from "./exclusions";
import { AGENTS } from "./find";
import { repositoryAt } from "./git";
import { type Parcel, prepare } from "./prepare";
import type { Source } from "./source";

/** Why a source is not sent. */
export type Held = "unchanged" | "deleted" | "excluded" | "running" | "skipped";

export interface Surveyed {
  source: Source;
  /** What the server knows it by. */
  key: string;
  held?: Held;
  parcels: Parcel[];
  failures: Failure[];
  isKnownFailure?: boolean;
  seen: Seen;
}

export interface Terms extends Pick<SyncState, "logs" | "deleted"> {
  secret: string;
  hashKey: string | null;
  exclude: string[];
  keep: boolean;
}

/** Decides, one source at a time, what the server lacks. `remember` spares the next survey from reading them again. */
export function survey(sources: Source[], { secret, hashKey, exclude, keep, logs, deleted }: Terms) {
  const scope = fingerprint(secret, version, REVISION, hashKey, exclude);
  const stored = keep ? SEEN.read() : undefined;
  const earlier = stored?.scope === scope ? stored.sources : {};
  const keyOf = (source: Source) => fingerprint(secret, source.id);
  const known = Object.fromEntries(sources.map(keyOf).flatMap((key) => (earlier[key] ? [[key, earlier[key]]] : [])));
  const [gone, leftOut] = [new Set(deleted), new Set<string>()];

  function heldOf(key: string, { digest, session, why }: Seen): Held | undefined {
    if (!digest) return why ?? "skipped";
    if (session && gone.has(session)) return "deleted";
    return logs[key] === digest ? "unchanged" : undefined;
  }

  function holdsBack(log: Trace, session: string | undefined): Seen["why"] {
    const { project: folder, format } = log;
    // A sub-agent can work in another folder than its session.
    if (session && leftOut.has(session)) return "excluded";
    const repositories = exclude.length > 0 ? [folder && repositoryAt(folder), repositoryOf(log.repository)] : [];
    if (exclude.some((one) => repositories.some((repository) => excludes(one, folder, repository)))) return "excluded";
    return AGENTS.find(({ id }) => id === format)?.home.isRunning?.(log) ? "running" : undefined;
  }

  function look(source: Source): Surveyed {
    const [key, stamp] = [keyOf(source), fingerprint(source.stamp)];
    const last = known[key]?.stamp === stamp ? known[key] : undefined;
    // A failure can pass though the file stays the same, so it is tried again.
    const heldBefore = last && !last.failed ? heldOf(key, last) : undefined;
    if (last && heldBefore) return { source, key, held: heldBefore, parcels: [], failures: [], seen: last };

    const { parcels, session, why, ...rest } = prepare(source, { hashKey, holdsBack });
    const failures = rest.failures.filter(({ code }) => statusOf(code) === "failed");
    const digest = parcels.length > 0 ? fingerprint(parcels.map(({ bytes }) => hash("sha256", bytes))) : undefined;
    const seen = { stamp, digest, session, why, failed: failures.length > 0 || undefined };
    known[key] = seen;
    const held = digest || failures.length === 0 ? heldOf(key, seen) : undefined;
    return { source, key, held, parcels: held ? [] : parcels, failures, isKnownFailure: last?.failed, seen };
  }

  return {
    *each(): Iterable<Surveyed> {
      for (const source of sources) {
        const surveyed = look(source);
        if (surveyed.held === "excluded" && surveyed.seen.session) leftOut.add(surveyed.seen.session);
        yield surveyed;
      }
    },
    remember: () => (keep ? SEEN.write({ scope, sources: known }) : rmSync(SEEN.file(), { force: true })),
  };
}
