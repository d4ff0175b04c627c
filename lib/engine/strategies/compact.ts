import { allOf } from "@/lib/engine/trace/content/block";
import type { Prompt, PromptSplice } from "@/lib/engine/trace/prompt";
import { isRequest, type PromptBlock, promptBlock } from "@/lib/engine/trace/prompt-block";
import type { Strategy } from "./spec";
import type { Edit, Json, Rejection, Stage, StepView, WriteRequest, Written } from "./types";

/** What a host keeps between steps, beside the prompt. It is plain JSON. */
export interface StrategyMemory {
  states: Json[];
  /** Written blocks count down from -1, so that their ids never meet the conversation's. */
  lastWrittenId: number;
}

export interface Changes {
  /** The first position that changed; infinite if none did. */
  from: number;
  /** The first position at which anything but reasoning changed. */
  contentFrom: number;
  /** The reasoning that was cut. */
  cutReasoning: PromptBlock[];
  /** The user's messages that were cut, with nothing written in their place. */
  cutRequests: PromptBlock[];
  /** Blocks after which the strategy wants a cache breakpoint. */
  breakpoints: number[];
}

/** Pauses at each request for text, so that a host can answer at once or after a call to a model. */
export type Compacting<Result> = Generator<WriteRequest, Result, Written | Rejection>;

export function freshMemory(): StrategyMemory {
  return { states: [], lastWrittenId: 0 };
}

function asNote(block: PromptBlock): PromptBlock {
  const kind = block.kind === "image" ? "image" : "user";
  return promptBlock({ ...block, kind, injected: true, answers: undefined, part: allOf(block) });
}

/** Adds a step to the prompt. A result whose call was cut long ago arrives as a note, which providers accept. */
export function receive(prompt: Prompt, blocks: readonly PromptBlock[]): void {
  for (const block of blocks) {
    const isOrphan = block.answers !== undefined && prompt.positionOf(block.answers) === undefined;
    prompt.add(isOrphan ? asNote(block) : block);
  }
}

function writtenSplice(
  edit: Edit & { op: "write" },
  written: Written | Rejection,
  memory: StrategyMemory,
  step: number,
): PromptSplice {
  if ("rejected" in written) return { remove: [], insert: [] };
  if (edit.request.task === "prune") {
    const [unpruned] = edit.request.sources;
    return { remove: edit.replaces, insert: [{ ...unpruned, ...written, form: "pruned", part: undefined, unpruned }] };
  }
  memory.lastWrittenId--;
  const { text, figures, standIn } = written;
  const tokens = written.tokens + ((edit.request.task === "summary" && edit.request.attachedTokens) || 0);
  const block = promptBlock({
    id: memory.lastWrittenId,
    kind: edit.request.task,
    text,
    figures,
    tokens,
    step,
    form: "written",
    standIn,
  });
  return { remove: edit.replaces, insert: [block], before: edit.before };
}

export function* applyEdits(
  edits: Edit[],
  memory: StrategyMemory,
  prompt: Prompt,
  step: number,
  changes: Changes,
): Compacting<void> {
  const splices: PromptSplice[] = [];
  const vacated: number[] = [];
  for (const edit of edits) {
    let splice: PromptSplice;
    if (edit.op === "cut") splice = { remove: edit.ids, insert: [] };
    else if (edit.op === "replace") splice = { remove: [edit.block.id], insert: [edit.block] };
    else splice = writtenSplice(edit, yield edit.request, memory, step);
    if (splice.remove.length + splice.insert.length > 0) splices.push(splice);
    for (const id of splice.remove) {
      const block = prompt.get(id);
      if (block?.kind !== "reasoning")
        changes.contentFrom = Math.min(changes.contentFrom, prompt.positionOf(id) ?? Infinity);
      else if (edit.op !== "replace") vacated.push(prompt.positionOf(id) ?? Infinity);
      if (edit.op === "cut" && block?.kind === "reasoning") changes.cutReasoning.push(block);
      if (edit.op === "cut" && block && isRequest(block)) changes.cutRequests.push(block);
    }
  }
  // What follows moves up by the reasoning that leaves from before it.
  const { contentFrom } = changes;
  for (const position of vacated) if (position < contentFrom) changes.contentFrom--;
  if (splices.length > 0) changes.from = Math.min(changes.from, prompt.splice(splices));
}

const noChanges = (): Changes => ({
  from: Infinity,
  contentFrom: Infinity,
  cutReasoning: [],
  cutRequests: [],
  breakpoints: [],
});

/** Runs one step of one stage. Replays, live runs and the gateway all come through here. */
function decide(stages: Stage[], index: number, memory: StrategyMemory, view: StepView, changes: Changes): Edit[] {
  const { state, edits, breakpoints } = (stages[index] as Stage).step(memory.states[index] ?? null, view);
  memory.states[index] = state;
  if (breakpoints) for (const id of breakpoints) changes.breakpoints.push(id);
  return edits;
}

type View = StepView & { prompt: Prompt };

/** Runs one step of a strategy on a prompt. */
export function* compact(
  { stages }: Pick<Strategy, "stages">,
  memory: StrategyMemory,
  view: View,
): Compacting<Changes> {
  const changes = noChanges();
  for (let index = 0; index < stages.length; index++) {
    const edits = decide(stages, index, memory, view, changes);
    if (edits.length > 0) yield* applyEdits(edits, memory, view.prompt, view.step, changes);
  }
  return changes;
}

type Write = (request: WriteRequest) => Written | Rejection;

/** The same for a host that writes at once. Most steps edit nothing, and this makes no generator for them. */
export function compactWith(stages: Stage[], memory: StrategyMemory, view: View, write: Write): Changes {
  const changes = noChanges();
  for (let index = 0; index < stages.length; index++) {
    const edits = decide(stages, index, memory, view, changes);
    if (edits.length > 0) writeWith(applyEdits(edits, memory, view.prompt, view.step, changes), write);
  }
  return changes;
}

export function writeWith<Result>(compacting: Compacting<Result>, write: Write): Result {
  let next = compacting.next();
  while (!next.done) next = compacting.next(write(next.value));
  return next.value;
}
