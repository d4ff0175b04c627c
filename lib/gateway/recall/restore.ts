import type { Fields } from "@/lib/engine/importers/fields";
import { entryOf } from "@/lib/engine/lists";
import { answerFrom } from "@/lib/engine/strategies/recall/answer";
import { isRecall, recallIdOf } from "@/lib/engine/strategies/recall/tool";
import type { Dialect } from "../dialects/dialect";
import { type History, readHistory } from "../history";
import { type Part, type RecallApi, shownOf } from "./api";
import { anchorsOf, type Round, roundOf, unspliced } from "./hidden";

interface Step {
  reply: Fields[];
  following: Fields[];
}

/** Step 0 is the opening, which has no reply. */
function stepsOf({ dialect, messages }: History): Step[] {
  let step: Step = { reply: [], following: [] };
  const steps = [step];
  for (const message of messages) {
    const isReply = dialect.isReply(message);
    if (isReply && (step.following.length > 0 || steps.length === 1)) {
      step = { reply: [], following: [] };
      steps.push(step);
    }
    (isReply ? step.reply : step.following).push(message);
  }
  return steps;
}

/** The agent's pauses are known by the hashes of its own history. */
function keepHeads(restored: History, { pieces }: History): void {
  const heads = new Map<string, string[]>();
  for (const { key, head } of pieces) entryOf(heads, key, () => []).push(head);
  for (const [id, piece] of restored.pieces.entries()) {
    const before = restored.pieces[id - 1];
    const isAmongResults = isRecall(restored.pieces[piece.answers ?? -1]?.draft ?? {}) && before?.answers !== undefined;
    piece.head = heads.get(piece.key)?.shift() ?? (isAmongResults ? before.head : piece.head);
  }
}

/** Where only the tools differ, the messages are not hashed a second time. */
function withSetup(history: History<Dialect>, body: Fields): History<Dialect> {
  const { dialect, model, pieces } = history;
  if (body[dialect.list] !== history.body[dialect.list]) return readHistory(dialect, body, model);
  const setup = readHistory(dialect, { ...body, [dialect.list]: [] }, model).pieces;
  return { ...history, body, pieces: [...setup, ...pieces.slice(setup.length)] };
}

export interface Hidden {
  /** By the anchor of an earlier reply. */
  earlier: ReadonlyMap<string, Round[]>;
  /** The replies to this request so far, each of which only recalled. */
  now: Part[][];
}

/** The history as the provider knows it, with each recall and its answer in place. `body` is the request to fill. */
export function restore(history: History<Dialect>, body: Fields, api: RecallApi, { earlier, now }: Hidden) {
  const { dialect, model } = history;
  const offered = withSetup(history, body);
  if (earlier.size + now.length === 0) return offered;

  const messages: Fields[] = [];
  const originals = new Map<string, string>();
  let known = 0;
  function add(parts: Part[], { recalls }: Round, following: Fields[], like?: Fields) {
    for (; known < messages.length; known++)
      for (const { draft } of dialect.read(messages[known] ?? {}, false, model))
        if (draft.kind === "tool-result") originals.set(recallIdOf(draft.text), draft.text);
    const answers = answerFrom(
      recalls.map(({ value }) => api.inputOf(value)),
      originals,
    );
    const answered = recalls.reduce(
      (all, { at, value }, index) => api.answering(all, at, value, answers[index] ?? ""),
      following,
    );
    messages.push(...api.replyOf(parts, like), ...answered);
  }

  const [anchors, unplaced] = [anchorsOf(history), new Map(earlier)];
  for (const [step, { reply, following }] of stepsOf(offered).entries()) {
    const anchor = anchors.get(step) ?? "";
    const rounds = unplaced.get(anchor) ?? [];
    // A reply that recurs word for word must not repeat a call's id.
    unplaced.delete(anchor);
    if (rounds.length === 0) messages.push(...reply, ...following);
    const replies = rounds.length > 0 ? unspliced(api.partsOf(reply), rounds) : [];
    for (const [index, round] of rounds.entries())
      add(replies[index] ?? [], round, index === rounds.length - 1 ? following : [], reply.at(-1));
  }
  for (const parts of now) {
    const round = roundOf(parts);
    add(unspliced(shownOf([parts]), [round]).flat(), round, []);
  }

  const mended = now.length > 0 ? (api.mend?.(messages, body) ?? messages) : messages;
  const restored = readHistory(dialect, { ...body, [dialect.list]: mended }, model);
  keepHeads(restored, history);
  return restored;
}
