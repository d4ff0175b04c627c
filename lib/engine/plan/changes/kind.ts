import type { PriceBook } from "@/lib/engine/billing/price-book";
import type { PreparedThread } from "@/lib/engine/replay/prepare";
import type { Unreplayed } from "@/lib/engine/replay/unreplayed";
import { parseSpec } from "@/lib/engine/strategies/spec";
import type { Thread, Trace } from "@/lib/engine/trace/types";
import { AGENTS } from "../agents";
import type { Setting } from "./setting";

/** `agent` is named as in a plan. */
export interface Change<Of extends Setting = Setting> {
  agent: string;
  setting: Of;
}

/** Which setting a trace was made under. Null if it would look the same under either. */
export type Sign = "new" | "old" | null;

/** A thread as it would have been under the old setting. */
export interface Undone {
  thread: PreparedThread;
  spec?: string;
  /** Where the log lacks what the new setting itself cost, this simulates that side too. */
  newSpec?: string;
  limitTokens?: number;
  /** Tool calls that may only have fetched again what the new setting took away. */
  repeats?: ReadonlySet<number>;
}

/** One guess at the old setting. It gives null for what that would have left as it is. */
export interface Undo {
  thread(thread: PreparedThread, source: Thread): Undone | null;
  /** The model that a call whose prompt is not logged would have gone to. */
  modelOf?(call: Unreplayed): string | null;
}

/** How one kind of setting shows in the logs, and how to take it back. `Seen` and `Old` are stored as JSON. */
export interface Kind<Of extends Setting = Setting, Seen = unknown, Old = unknown> {
  /** People also choose it for one conversation at a time, so a few traces show no change. */
  isHabit?: true;
  /** Whoever had it in a larger share of their earlier traces had it already. */
  mostEarlier?: number;
  /** Something besides the team switches it too, so it counts only where it holds in this share of the later traces. */
  leastLater?: number;
  /** It changes the prompts, which a replay follows less exactly than a price. */
  editsPrompts?: true;
  /** The agent may take more steps under it, which a replay of the same steps cannot see. */
  changesConduct?: true;
  read(trace: Trace, change: Change<Of>): { sign: Sign; seen: Seen };
  /** From the earlier traces that show it. */
  oldOf(earlier: Seen[], change: Change<Of>): Old;
  /** Whether the old setting could not have given this trace too. */
  rulesOut?(seen: Seen, old: Old, change: Change<Of>): boolean;
  /** A few words, such as "Compacted at about 167k tokens". */
  describe(old: Old, change: Change<Of>): string;
  /** The saving ranges over these. Without any way to replay the old setting, like work is compared. */
  undo?(old: Old, change: Change<Of>, prices: PriceBook): Undo[];
}

/** The agent's first setting that this strategy simulates. */
export function ownLever(agent: string, strategy: string) {
  const levers = AGENTS.find(({ name }) => name === agent)?.levers ?? [];
  const lever = levers.find(({ specs }) => specs[0]?.startsWith(`${strategy}:`));
  return lever && { ...lever, options: parseSpec(lever.specs[0] as string).stages[0]?.options ?? {} };
}

export const agentThreads = ({ threads }: Trace) => threads.filter(({ role }) => role !== "compactor");

export const isInRole = ({ role }: Pick<Thread, "role">, { subagents }: { subagents: boolean }) =>
  role === (subagents ? "subagent" : "main");

export const ownCalls = (threads: Thread[]) => threads.flatMap(({ calls }) => calls.filter(({ copied }) => !copied));

/** By how much of a trace is on each side. */
export function signOfMost(onNew: number, onOld: number): Sign {
  return onNew + onOld === 0 ? null : onNew > onOld ? "new" : "old";
}
