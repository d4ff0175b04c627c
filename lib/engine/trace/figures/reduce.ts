import { conversationId } from "../outline";
import type { Trace } from "../types";
import { keyedHash } from "./keyed";
import { reduceThread } from "./thread";

/** Why a line was left out can quote it. */
const DAMAGE =
  /\b(Line \d+)(?::| is not valid JSON:).*?(?=\. That record was left out, so a call may be missing\.$|\.$)/s;

const lastFolder = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? null;

/** Each field is named, so that a new one cannot leave a machine until someone has decided that it may. */
type EveryField = { [Field in keyof Required<Trace>]: Trace[Field] };

/**
 * A log or a trace without its text, which gives the same bill and the same plan. Mask it first, as the server masks
 * what it stores. One that is already without text comes back as it is.
 */
export function toFigures(trace: Trace, hashKey: string): Trace {
  const hash = keyedHash(hashKey);
  const fingerprint = trace.sessionId === null && !trace.partOf ? conversationId(trace) : undefined;
  // Langfuse's name for a trace is a title.
  const tags = Object.entries(trace.tags).filter(([name]) => name !== "name" || trace.format !== "langfuse");
  const reduced: EveryField = {
    version: trace.version,
    name: `Conversation ${(trace.sessionId ?? trace.partOf ?? fingerprint ?? "").slice(-8)}`,
    title: null,
    format: trace.format,
    sessionId: trace.sessionId,
    fingerprint,
    partOf: trace.partOf,
    forked: trace.forked,
    generated: trace.generated,
    project: trace.project && lastFolder(trace.project),
    repository: trace.repository,
    subscription: trace.subscription,
    branch: null,
    taskId: trace.taskId,
    outcome: trace.outcome,
    tags: Object.fromEntries(tags),
    threads: trace.threads.map((thread) => reduceThread(thread, hash)),
    nestedCalls: trace.nestedCalls,
    meteredTotals: trace.meteredTotals,
    loggedTotal: trace.loggedTotal,
    warnings: trace.warnings.map((warning) => warning.replace(DAMAGE, "$1 is damaged")),
  };
  return reduced;
}
