import { resolve } from "node:path";
import { type TrialResult, trialFolderOf } from "@/lib/engine/importers/harbor";
import { sumOf } from "@/lib/engine/stats/basics";
import { joinLogs, type Surroundings } from "@/lib/engine/trace/join";
import { type Outline, outliner, withoutText } from "@/lib/engine/trace/outline";
import { packTrace, unpackTrace } from "@/lib/engine/trace/pack";
import type { Trace } from "@/lib/engine/trace/types";
import { type Failure, importListed, type ListedFile } from "./files";
import { type Room, Shelf, sizeOf } from "./shelf";

/** Where a log is to be had again. It is plain data, so that any thread can load it. */
export type LogSource = ({ path: string; position: number } | { packed: Uint8Array } | { log: Trace }) & {
  /** The log without its text, where that was asked for beside the whole. */
  usage?: Trace;
};

export interface SurveyedLog<Source = LogSource> extends Outline {
  name: string;
  trialFolder: string | null;
  source: Source;
}

export type Finding<Source = LogSource> = { log: SurveyedLog<Source> } | { trial: TrialResult } | Failure;

/** All that it takes to make one trace. */
export interface SessionPlan<Source = LogSource> extends Surroundings {
  sources: Source[];
}

/** What the first pass is to give of each log. With `usage` alone, no file is read again. */
export type Wanted = "whole" | "usage" | "both";

/** Reads files in two passes. Beyond its room it holds one at a time, so that memory follows the largest session. */
export class LogReader {
  /** A file of several logs is parsed once for all of them. */
  private last: { path: string; logs: Trace[] } | null = null;
  private readonly parsed: Shelf<string, Trace[]>;

  constructor(room: Room = { chars: 0 }) {
    this.parsed = new Shelf(room);
  }

  /** The first pass. */
  survey(file: ListedFile, wanted: Wanted = "whole"): Finding[] {
    const findings: Finding[] = [];
    this.last = null;
    for (const result of importListed(file)) {
      if (!("traces" in result)) {
        findings.push(result);
        continue;
      }
      const { name, path, traces } = result;
      const outline = outliner();
      for (const [position, log] of traces.entries()) {
        const whole = () => (path ? { path, position } : { packed: packTrace(log) });
        const source: LogSource = wanted === "usage" ? { log: withoutText(log) } : whole();
        if (wanted === "both") source.usage = withoutText(log);
        const trialFolder = trialFolderOf(log, resolve(name));
        findings.push({ log: { ...outline(log), name: log.name, trialFolder, source } });
      }
      if (!path || wanted === "usage") continue;
      this.last = { path, logs: traces };
      this.parsed.offer(path, traces, sumOf(traces, sizeOf));
    }
    return findings;
  }

  holds({ sources: [first] }: SessionPlan): boolean {
    return first !== undefined && "path" in first && this.parsed.has(first.path);
  }

  /** The second pass. */
  load({ sources, ...surroundings }: SessionPlan): Trace {
    return joinLogs(
      sources.map((source) => this.logAt(source)),
      surroundings,
    );
  }

  private logAt(source: LogSource): Trace {
    if ("log" in source) return source.log;
    if ("packed" in source) return unpackTrace(source.packed);
    const { path, position } = source;
    const kept = this.parsed.take(path);
    if (kept) this.last = { path, logs: kept };
    else if (this.last?.path !== path) {
      const [result] = importListed({ name: path, sizeBytes: null });
      this.last = { path, logs: result && "traces" in result ? result.traces : [] };
    }
    const log = this.last.logs[position];
    if (!log) throw new Error(`${path} changed while it was being read.`);
    return log;
  }
}
