import type { MessagePort } from "node:worker_threads";
import { readCatalogue } from "@/lib/engine/billing/read-catalogue";
import type { TraceFile } from "@/lib/engine/importers/format";
import { readInvoice } from "@/lib/engine/importers/invoices/read";
import { readBatch } from "@/lib/engine/importers/otlp/batch";
import { matchOutcomes } from "@/lib/engine/importers/outcomes/match";
import { readOutcomeFiles } from "@/lib/engine/importers/outcomes/read";
import { generateSamples } from "@/lib/engine/lab/samples";
import { armsKind } from "@/lib/reports/arms/kind";
import { comparisonKind } from "@/lib/reports/comparison/kind";
import { reviewKind } from "@/lib/reports/review/kind";
import { runKind } from "@/lib/reports/run/kind";
import { LIMITS } from "../limits";
import { buildConversation } from "./gateway-tasks";
import { importUpload, joinPacked } from "./import-upload";
import { maskDrafts } from "./masking";
import { PAIRED_TASKS } from "./paired-tasks";
import { PLAN_TASKS } from "./plan-run";
import * as planning from "./plan-tasks";
import * as playing from "./play-run";
import * as reading from "./read-trace";
import * as replaying from "./replay-tasks";
import { buildSampleTest } from "./sample-tasks";
import * as reducing from "./text-tasks";
import { UPGRADE_TASKS } from "./upgrade-tasks";

/** What `threads.run` can run. A task takes one argument, and both it and the result are copied between threads. */
export const TASKS = {
  importUpload,
  joinPacked,
  readBatch,
  maskDrafts,
  buildConversation,
  readCatalogue,
  readInvoice,
  readOutcomeFiles: (uploads: TraceFile[]) => readOutcomeFiles(uploads, LIMITS),
  matchOutcomes,
  generateSamples,
  buildSampleTest,
  ...reading,
  ...reducing,
  ...replaying,
  ...planning,
  ...playing,
  ...PLAN_TASKS,
  ...PAIRED_TASKS,
  ...comparisonKind.compute,
  ...runKind.compute,
  ...reviewKind.compute,
  ...armsKind.compute,
  ...UPGRADE_TASKS,
};

type Tasks = typeof TASKS;

export type TaskName = keyof Tasks;

export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[0];

export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

export interface Threads {
  /** A hash of the code that they run. */
  code: string;
  /** The most that each may hold. */
  heapMb: number;
  /**
   * Aborting ends the thread at once. An error that a task throws keeps its message but not its class.
   * A request's `background` task takes its turn among imports, and none of the threads that pages use.
   */
  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options?: { signal?: AbortSignal; transferList?: (MessagePort | ArrayBuffer)[]; background?: boolean },
  ): Promise<TaskOutput<Name>>;
  close(): Promise<void>;
}
