import { resolve } from "node:path";
import { statusOf } from "@/lib/engine/importers/error";
import { fingerprint } from "@/lib/engine/trace/call-keys";
import { quotesLog } from "@/lib/engine/trace/figures/labels";
import type { Trace } from "@/lib/engine/trace/types";
import { LIMITS, type ListedFile, versionOf } from "./files";
import type { Keeper } from "./input";
import type { Finding } from "./log-reader";

/** Some file systems tell time in steps of two seconds, within which a file could change again and keep its stamp. */
const SETTLED_MS = 2_000;

/** Each log is known by its position among the file's findings. */
interface Entry<Figures> {
  stamp: string;
  findings: Finding<number>[];
  /** Of the traces that begin with one of its logs, each under a hash of all that it was made from. */
  figures: Record<string, Figures>;
}

/** A failure can pass though the file stays the same, and a warning can quote the log. */
function mayBeKept(finding: Finding): boolean {
  if ("error" in finding) return statusOf(finding.code) === "skipped";
  return !("log" in finding && "log" in finding.log.source && finding.log.source.log.warnings.some(quotesLog));
}

/** What is known of one file: from an earlier run if it has not changed since, or else once it has been read. */
export class KeptFile<Figures> {
  /** Null if nothing may be kept that depends on it. */
  stamp: string | null = null;
  findings: Finding<number>[] | undefined;
  private logs: (Trace | undefined)[] | undefined;
  private readonly earlier: Entry<Figures>["figures"] = {};
  private readonly figures: Entry<Figures>["figures"] = {};
  private isNews = false;
  private readonly key: string;

  constructor(
    readonly listed: ListedFile,
    private readonly keeper: Keeper | undefined,
  ) {
    this.key = fingerprint(listed.name, resolve(listed.name));
    if (!keeper || "error" in listed || listed.bytes || listed.sizeBytes === null) return;
    const { stamp, changedAt } = versionOf(listed);
    if (Date.now() - changedAt < SETTLED_MS) return;
    this.stamp = fingerprint(keeper.scope, LIMITS, this.key, stamp);
    const entry = keeper.get(this.key) as Entry<Figures> | undefined;
    if (entry?.stamp === this.stamp) [this.findings, this.earlier] = [entry.findings, entry.figures];
  }

  get isRead(): boolean {
    return this.logs !== undefined;
  }

  /** Takes a survey of its usage. */
  take(found: Finding[]): void {
    this.logs = found.map((one) => ("log" in one && "log" in one.log.source ? one.log.source.log : undefined));
    if (!found.every(mayBeKept)) this.stamp = null;
    if (this.findings) return;
    this.findings = found.map((one, source) => ("log" in one ? { log: { ...one.log, source } } : one));
    this.isNews = true;
  }

  logAt(position: number): Trace {
    const log = this.logs?.[position];
    if (!log) throw new Error(`${this.listed.name} changed while it was being read.`);
    return log;
  }

  recall(key: string): Figures | undefined {
    return this.earlier[key];
  }

  note(key: string, figures: Figures): void {
    this.isNews ||= figures !== this.earlier[key];
    this.figures[key] = figures;
  }

  /** Only the figures that were noted stay. */
  save(): void {
    const { stamp, findings, figures } = this;
    if (stamp && findings && this.isNews)
      this.keeper?.set(this.key, { stamp, findings, figures } satisfies Entry<Figures>);
  }
}
