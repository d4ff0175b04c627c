import { catalogueWindowTokens } from "@/lib/engine/billing/catalogue";
import { quantile } from "@/lib/engine/stats/basics";
import { filesRead } from "@/lib/engine/trace/content/files-read";
import { isRequest } from "@/lib/engine/trace/prompt-block";
import { sizeThread } from "@/lib/engine/trace/size";
import type { SizedEvent, SizedThread } from "@/lib/engine/trace/sized";
import { promptTokens } from "@/lib/engine/trace/usage";
import { agentThreads, type Change, type Kind, ownLever, type Sign } from "../kind";
import { aboutTokens, type SettingOf } from "../setting";

type Of = SettingOf<"compaction">;

/** An agent goes by its own estimate of the prompt. */
const TOLERANCE = 0.03;
/** An update of the agent moves its point by less than this. */
const LEAST_MOVE = 0.1;
/** Agents compact by themselves at this share of the window, or this far below it. */
const FULL = { share: 0.9, reserveTokens: 33_000 };
const ANY_AGENT = "summary:trigger=1,keep=0,cap=4000,own=true";

/** The agent's point lies between the last prompt that it let pass and the one that it did not. */
type Bracket = [passed: number, compacted: number];

interface Seen {
  brackets: Bracket[];
  /** The largest prompt that was let pass. */
  peak: number;
}

/** Null where no earlier conversation was compacted. */
type Old = { point: number | null; peak: number };

const isAutomatic = ({ kind, automatic }: SizedEvent) => kind === "compaction" && automatic;

const triggerOf = ({ agent, setting }: Change<Of>) =>
  Math.max(1, setting.tokens - (ownLever(agent, "summary")?.reserveTokens ?? 0));

function fullAt({ windowTokens, calls }: SizedThread): number {
  const model = calls.find((call) => call.model)?.model;
  const window = windowTokens ?? (model ? catalogueWindowTokens(model) : null) ?? Infinity;
  const full = Math.min(FULL.share * window, window - FULL.reserveTokens);
  // A prompt beyond the listed window shows that a larger one was in use.
  return full <= 0 || calls.some(({ usage }) => usage && promptTokens(usage) > window) ? Infinity : full;
}

/** Gemini CLI's log does not say who compacted, so one below its usual point was read as the user's. */
function asItsOwn<Sized extends SizedThread>(thread: Sized, { agent }: Change<Of>): Sized {
  if (!ownLever(agent, "summary")?.options.wholeTurns) return thread;
  const calls = thread.calls.map((call) =>
    call.events.some(({ kind }) => kind === "compaction")
      ? { ...call, events: call.events.map((event) => ({ ...event, automatic: true })) }
      : call,
  );
  return { ...thread, calls };
}

function seenIn({ calls }: SizedThread, { agent }: Change<Of>): Seen {
  const { lag, wholeTurns } = ownLever(agent, "summary")?.options ?? {};
  const sizes = calls.map(({ usage }) => (usage ? promptTokens(usage) : 0));
  const seen: Seen = { brackets: [], peak: 0 };
  let [passed, turns] = [0, 0];
  for (const [step, { events, copied, added }] of calls.entries()) {
    const compaction = events.find(isAutomatic);
    // Such an agent decides by the size of the call before.
    const judged = (lag ? sizes[step - 1] : (compaction?.tokensBefore ?? sizes[step])) ?? 0;
    if (compaction && !copied) seen.brackets.push([passed, Math.max(passed, judged)]);
    if (added.some(isRequest)) turns++;
    // One that summarises whole turns has nothing to summarise in its first.
    passed = compaction || (wholeTurns && turns < 2) ? 0 : judged;
    if (!copied) seen.peak = Math.max(seen.peak, passed);
  }
  return seen;
}

const holds = ([passed, compacted]: Bracket, point: number) =>
  passed <= point * (1 + TOLERANCE) && compacted >= point * (1 - TOLERANCE);

function signOf(thread: SizedThread, { brackets, peak }: Seen, trigger: number): Sign {
  // Its window is full first, whatever the setting.
  if (trigger >= fullAt(thread) * (1 - TOLERANCE)) return null;
  if (peak > trigger * (1 + TOLERANCE)) return "old";
  if (brackets.length === 0) return null;
  return brackets.some((bracket) => holds(bracket, trigger)) ? "new" : "old";
}

/** The logs bound the old point only from below, if nothing was compacted, or if some went well past the others. */
function guessesAt({ point, peak }: Old): number[] {
  if (point === null) return [peak, Infinity];
  return peak > point * (1 + LEAST_MOVE) ? [point, peak] : [point];
}

/** The reads of files that the agent had read before its last compaction, and not since. */
function rereadsIn({ calls }: SizedThread): Set<number> {
  const [held, lost, repeats] = [new Set<string>(), new Set<string>(), new Set<number>()];
  for (const { events, actions } of calls) {
    if (events.some(isAutomatic)) for (const file of held) lost.add(file);
    for (const action of actions)
      for (const file of filesRead(action)) {
        if (lost.delete(file)) repeats.add(action.id);
        held.add(file);
      }
  }
  return repeats;
}

export const compaction: Kind<Of, Seen, Old> = {
  editsPrompts: true,
  read(trace, change) {
    const telling = agentThreads(trace)
      .map((thread) => asItsOwn(sizeThread(thread), change))
      .map((thread) => ({ thread, seen: seenIn(thread, change) }))
      .map(({ thread, seen }) => ({ ...seen, sign: signOf(thread, seen, triggerOf(change)) }))
      .filter(({ sign }) => sign);
    return {
      sign: telling.some(({ sign }) => sign === "old") ? "old" : (telling[0]?.sign ?? null),
      seen: { brackets: telling.flatMap(({ brackets }) => brackets), peak: Math.max(0, ...telling.map((t) => t.peak)) },
    };
  },
  oldOf(earlier) {
    const middles = earlier.flatMap(({ brackets }) => brackets.map(([passed, compacted]) => (passed + compacted) / 2));
    return { point: quantile(middles, 0.5), peak: earlier.reduce((most, { peak }) => Math.max(most, peak), 0) };
  },
  rulesOut({ brackets }, old, change) {
    const trigger = triggerOf(change);
    return guessesAt(old).every(
      (point) =>
        Math.abs(point / trigger - 1) > LEAST_MOVE &&
        brackets.some((bracket) => holds(bracket, trigger) && !holds(bracket, point)),
    );
  },
  describe: ({ point, peak }) =>
    point === null
      ? `Prompts of up to ${aboutTokens(peak)}, with no compaction`
      : `Compaction at a prompt of about ${aboutTokens(point)}`,
  undo(old, change) {
    const lever = ownLever(change.agent, "summary");
    const specAt = (point: number) =>
      (lever?.specs[0] ?? ANY_AGENT)
        .replace(/trigger=\d+/, `trigger=${point}`)
        .replace(/keepPrompt=\d+/, `keepPrompt=${Math.round(point / 2)}`);
    const trigger = triggerOf(change);
    return guessesAt(old).map((guess) => ({
      thread(recorded) {
        const thread = asItsOwn(recorded, change);
        const seen = seenIn(thread, change);
        const point = Math.round(Math.min(guess, fullAt(thread), Number.MAX_SAFE_INTEGER));
        const sign = signOf(thread, seen, trigger);
        if (sign !== "new" && (sign === "old" || point >= trigger || seen.peak <= point)) return null;
        const specs = { spec: specAt(point), newSpec: lever?.options.uncached ? specAt(trigger) : undefined };
        return { thread, ...specs, limitTokens: Number.MAX_SAFE_INTEGER, repeats: rereadsIn(thread) };
      },
    }));
  },
};
