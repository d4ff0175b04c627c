import { type Action, ScriptedAgent } from "./agent";
import type { Dice } from "./dice";
import { type Bill, Meter, type Provider } from "./meter";
import type { Project } from "./projects";

export interface ToolUse {
  name: string;
  /** The arguments as the model wrote them. */
  input: string;
  output: string;
}

export type Entry = { at: number } & (
  | { kind: "request"; text: string }
  | { kind: "compaction"; summary: string; requests: string[]; beforeTokens: number }
  | { kind: "reply"; thought: string; say: string; tools: ToolUse[]; bill: Bill; doneAt: number }
);

/** A coding agent: its tools, its provider and the way it writes its log. */
export interface Harness {
  project: Project;
  extension: string;
  /** In place of the agent's usual one. */
  model?: string;
  provider: Provider;
  compactAtTokens: number;
  keepsRequests: boolean;
  parallelTools: boolean;
  tool(action: Action, project: Project): ToolUse;
  write(entries: readonly Entry[], dice: Dice, harness: Harness): string;
}

const MINUTE_MS = 60_000;
/** In UTC. The hours from then on are outside every provider's peak rates. */
const START_HOUR = 11;

export interface Schedule {
  steps: number;
  day: string;
  /** After so many calls, the agent waits some minutes for the developer's approval. */
  waitsEvery?: number;
}

/** Plays a session of exactly `steps` calls, shared evenly between the project's requests. */
export function playSession(harness: Harness, dice: Dice, { steps, day, waitsEvery }: Schedule): Entry[] {
  const agent = new ScriptedAgent(dice, harness.project);
  const meter = new Meter(harness.provider);
  const script = harness.project.requests.slice(0, Math.ceil(steps / 10));
  const entries: Entry[] = [];
  let now = Date.parse(day) + (START_HOUR * 60 + dice.int(0, 60)) * MINUTE_MS;
  let step = 0;

  for (const [turn, text] of script.entries()) {
    // Twice the developer is away for longer than the cache lasts.
    now += turn === 3 || turn === 5 ? dice.int(70, 95) * MINUTE_MS : dice.int(30_000, 3 * MINUTE_MS);
    entries.push({ kind: "request", at: now, text });
    meter.request(text);

    for (const end = Math.round((steps * (turn + 1)) / script.length); step < end; step++) {
      if (meter.promptTokens > harness.compactAtTokens) {
        const requests = script.slice(0, turn + 1);
        const summary = agent.summarise(requests);
        now += dice.int(40_000, 80_000);
        entries.push({ kind: "compaction", at: now, summary, requests, beforeTokens: meter.promptTokens });
        meter.compact(harness.keepsRequests ? [...requests, summary] : [summary]);
      }
      const { thought, say, actions } = step === end - 1 ? agent.report() : agent.next(harness.parallelTools);
      const tools = actions.map((action) => harness.tool(action, harness.project));
      const bill = meter.call(now, thought, [say, ...tools.map((tool) => tool.input)]);
      for (const tool of tools) meter.add(tool.output);
      const at = now + dice.int(1_500, 4_000) + bill.outputTokens * 18;
      now = at + (actions[0]?.kind === "test" ? dice.int(6_000, 40_000) : dice.int(60, 900));
      if (waitsEvery && (step + 1) % waitsEvery === 0) now += dice.int(6, 25) * MINUTE_MS;
      entries.push({ kind: "reply", at, thought, say, tools, bill, doneAt: now });
    }
  }
  return entries;
}

export const toJsonl = (records: readonly object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
