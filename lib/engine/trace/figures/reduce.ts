import { folderName, isPath, rootOf } from "../folders";
import { conversationId } from "../outline";
import type { Trace } from "../types";
import { keyedHash } from "./keyed";
import { nameWithoutText, tagsWithoutText, warningWithoutText } from "./labels";
import { reduceThread } from "./thread";

/** Each field is named, so that a new one cannot leave a machine until someone has decided that it may. */
type EveryField = { [Field in keyof Required<Trace>]: Trace[Field] };

/**
 * A log or a trace without its text, which gives the same bill and the same plan. Mask it first, as the server masks
 * what it stores. One that is already without text comes back as it is.
 */
export function toFigures(trace: Trace, hashKey: string): Trace {
  const hash = keyedHash(hashKey);
  const fingerprint = trace.sessionId === null && !trace.partOf ? conversationId(trace) : undefined;
  const reduced: EveryField = {
    version: trace.version,
    name: nameWithoutText(trace.sessionId ?? trace.partOf ?? fingerprint ?? ""),
    title: null,
    format: trace.format,
    sessionId: trace.sessionId,
    fingerprint,
    partOf: trace.partOf,
    forked: trace.forked,
    generated: trace.generated,
    project: trace.project && isPath(trace.project) ? folderName(rootOf(trace.project)) : trace.project,
    repository: trace.repository,
    subscription: trace.subscription,
    branch: null,
    taskId: trace.taskId,
    outcome: trace.outcome,
    tags: tagsWithoutText(trace),
    threads: trace.threads.map((thread) => reduceThread(thread, hash)),
    nestedCalls: trace.nestedCalls,
    meteredTotals: trace.meteredTotals,
    loggedTotal: trace.loggedTotal,
    secretsMasked: trace.secretsMasked,
    warnings: trace.warnings.map(warningWithoutText),
  };
  return reduced;
}
