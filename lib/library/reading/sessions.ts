import { resolve } from "node:path";
import type { UnreadCounts } from "@/lib/engine/billing/spend-words";
import { statusOf } from "@/lib/engine/importers/error";
import type { TrialResult } from "@/lib/engine/importers/harbor";
import { entryOf } from "@/lib/engine/lists";
import { place } from "@/lib/engine/trace/place";
import { findCopies } from "@/lib/engine/trace/shared-calls";
import type { Input } from "./input";
import type { Finding, SessionPlan, SurveyedLog } from "./log-reader";

/** Sorts the logs that a survey found into the traces that they make together. */
export function planSessions<Source>(
  findings: Finding<Source>[],
  warn: (message: string) => void,
): SessionPlan<Source>[] {
  type Log = SurveyedLog<Source>;
  const traces: Log[][] = [];
  const families = new Map<string, Log[][]>();
  const trials = new Map<string, TrialResult>();

  function add(log: Log): void {
    const family = entryOf(families, log.family, () => []);
    const placement = place(family, log);
    if (placement.kind === "new") {
      const logs = [log];
      family.push(logs);
      traces.push(logs);
      return;
    }
    const known = placement.log;
    if (placement.kind === "joins") family.find((logs) => logs.includes(known))?.push(log);
    else if (placement.kind === "duplicate") warn(`${log.name}: Left out, since ${known.name} holds all of it.`);
    else {
      warn(`${known.name}: Left out, since ${log.name} holds all of it.`);
      Object.assign(known, log);
    }
  }

  for (const finding of findings) {
    if ("error" in finding) warn(`${finding.name}: ${finding.error}`);
    else if ("trial" in finding) trials.set(resolve(finding.trial.folder), finding.trial);
    else add({ ...finding.log });
  }
  const copies = findCopies(new Map(traces.entries()));
  return traces.map((logs, index) => ({
    sources: logs.map(({ source }) => source),
    copiedKeys: copies.get(index) ?? [],
    result: trials.get(logs[0]?.trialFolder ?? "") ?? null,
  }));
}

/** Files that fail are named; if all do, that is an error. */
export function sessionsIn<Source>(findings: Finding<Source>[], { sources, warn }: Input) {
  const sessions = planSessions(findings, warn);
  const failures = findings.filter((finding) => "error" in finding);
  if (sessions.length === 0) {
    const names = sources.map((source) => (typeof source === "string" ? source : source.name));
    throw new Error(`No trace could be read from ${names.join(", ") || "an empty list"}.`, {
      cause: failures.map(({ name, error }) => `${name}: ${error}`).join("\n"),
    });
  }
  const unread: UnreadCounts = { failed: 0, skipped: 0 };
  for (const { code } of failures) unread[statusOf(code)]++;
  return { sessions, unread };
}
