import type { WriteRequest, Written } from "@/lib/strategies/types";
import type { ReadonlyPrompt } from "@/lib/trace/prompt";
import type { TextStore } from "@/lib/writing/store";
import type { WriterCall } from "./compactors";

/** Text that was really written, with the calls that were paid for it. */
export interface Authored {
  written: Written;
  calls: WriterCall[];
}

/** Where a request arises. The prompt holds no later step. */
export interface WritingPlace {
  prompt: ReadonlyPrompt;
  /** Provider tokens for each o200k token. */
  scale: number;
}

/** Null leaves a request to the offline stand-in, without a wait. */
export type ReplayWriter = (request: WriteRequest, place: WritingPlace) => Promise<Authored> | null;

/** What a replay is given by the job, the step view or the command that runs it. */
export type WriterHost = TextStore;

/** Who answers each kind of request. Text that is slow or dear to make goes through `remembered(host, …)`. */
export function replayWriter(_host: WriterHost): ReplayWriter {
  return () => null;
}
