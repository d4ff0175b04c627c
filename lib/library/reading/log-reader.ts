import { resolve } from "node:path";
import { type TrialResult, trialFolderOf } from "@/lib/engine/importers/harbor";
import { joinLogs, type Surroundings } from "@/lib/engine/trace/join";
import { type Outline, outliner, withoutText } from "@/lib/engine/trace/outline";
import { packTrace, unpackTrace } from "@/lib/engine/trace/pack";
import type { Trace } from "@/lib/engine/trace/types";
import { type Failure, importListed, type ListedFile } from "./files";

/** Where a log is to be had again. It is plain data, so that any thread can load it. */
type LogSource = { path: string; position: number } | { packed: Uint8Array } | { log: Trace };

export interface SurveyedLog extends Outline {
  name: string;
  trialFolder: string | null;
  source: LogSource;
}

export type Finding = { log: SurveyedLog } | { trial: TrialResult } | Failure;

/** All that it takes to make one trace. */
export interface SessionPlan extends Surroundings {
  sources: LogSource[];
}

/** Reads files in two passes, and holds one at a time, so that memory follows the largest session. */
export class LogReader {
  /** A file of several logs is parsed once for all of them. */
  private last: { path: string; logs: Trace[] } | null = null;

  /** The first pass. With `usageOnly`, the logs come along without their text, and no file is read again. */
  survey(file: ListedFile, usageOnly = false): Finding[] {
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
        const source = usageOnly ? { log: withoutText(log) } : whole();
        const trialFolder = trialFolderOf(log, resolve(name));
        findings.push({ log: { ...outline(log), name: log.name, trialFolder, source } });
      }
      if (path) this.last = { path, logs: traces };
    }
    return findings;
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
    if (this.last?.path !== path) {
      const [result] = importListed({ name: path, sizeBytes: null });
      this.last = { path, logs: result && "traces" in result ? result.traces : [] };
    }
    const log = this.last.logs[position];
    if (!log) throw new Error(`${path} changed while it was being read.`);
    return log;
  }
}
