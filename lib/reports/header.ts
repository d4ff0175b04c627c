import type { Range } from "@/lib/engine/range";
import type { Evidence } from "@/lib/engine/verdict";

export const REPORT_KINDS = ["comparison", "run", "review", "arm-comparison", "experiment", "check"] as const;
export type ReportKind = (typeof REPORT_KINDS)[number];

export const ACTIVE = ["queued", "working"] as const;
type Ended = "done" | "failed" | "cancelled";
export type ReportStatus = (typeof ACTIVE)[number] | Ended;

export function isActive(status: ReportStatus): status is (typeof ACTIVE)[number] {
  return ACTIVE.some((active) => active === status);
}

/** The reason of a run that is stored as failed, and only ran out of room. */
export const STOPPED_AT_CAP = "It stopped at its cap.";

/** Where a report of any kind stands. */
export interface ReportState {
  id: string;
  kind: ReportKind;
  title: string;
  status: ReportStatus;
  reason: string | null;
  progress: number;
  size: number;
  generated: boolean;
  sample: boolean;
  createdAt: Date;
  finishedAt: Date | null;
  /** Null while it has no figures to share or export. */
  computedAt: Date | null;
}

/** What is the same for every report of a kind. */
export interface Traits {
  label: string;
  noun: string;
  evidence: Evidence;
  /** A live report has no job. It is working for as long as its experiment takes requests. */
  lifecycle: "once" | "refreshable" | "live";
  /** What goes when it is deleted, and what stays. */
  deletes: string;
}

/** A report in one line. */
export interface Gist {
  scope: string;
  answer: string | null;
  /** In cost, as a share: -0.2 is 20% less. */
  change: Range | null;
}

export interface ReportHeader extends ReportState, Traits, Gist {
  href: string;
  author: string | null;
  /** What it has paid a provider. Null if it has no cap, and so cannot spend. */
  spent: { usd: number; tokens: number } | null;
}

/** A state in the words of the REST API and the exports. */
export function published({ kind: _, status, reason, progress, size, ...state }: ReportState) {
  return {
    ...state,
    status: isActive(status) ? ("running" as const) : status,
    error: reason,
    progress,
    traceCount: size,
    tracesDone: Math.round(progress * size),
  };
}

export type Published = ReturnType<typeof published>;
