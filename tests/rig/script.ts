import { type Driver, SUMMARY } from "./agents/driver";
import { patching } from "./patch";
import type { ProviderOptions } from "./provider/server";
import type { Prompt, Reply, ToolCall } from "./provider/types";

/** One thing that the model does. Several shell commands are called side by side. */
export type Step = { shell: string[] } | { call: ToolCall } | { delegate: string; steps: Step[] } | { say: string };

/** A run of the agent's command. Each turn after the first resumes the conversation, or forks it. */
export interface Turn {
  prompt: string;
  fork?: true;
  /** How long the user is away before it. */
  pauseMinutes?: number;
  steps: Step[];
}

type Move = (prompt: Prompt) => Omit<Reply, "purpose">;

/** Plays the model. Steps are taken in order, whatever the history holds, so a script outlasts a compaction. */
export function scriptedModel(driver: Driver, turns: Turn[], summaries: string[] = []) {
  const subagents = new Map<string, Move[]>();

  function movesOf(step: Step): Move[] {
    if ("say" in step)
      return [(prompt) => ({ text: step.say, calls: [driver.finish?.(step.say, prompt) ?? []].flat() })];
    if ("call" in step) return [() => ({ calls: [step.call] })];
    if ("shell" in step)
      return [(prompt) => ({ text: "Next.", calls: step.shell.map((command) => driver.shell(command, prompt)) })];
    if (!driver.delegate) throw new Error(`${driver.name} has no sub-agents.`);
    subagents.set(step.delegate, step.steps.flatMap(movesOf));
    return driver.delegate(step.delegate).flatMap((call) => movesOf({ call }));
  }
  const main = turns.flatMap((turn) => turn.steps).flatMap(movesOf);

  let summarised = 0;
  const withPatch = patching();
  const reply: ProviderOptions["reply"] = (prompt, request) => {
    const aside = driver.aside(prompt, request);
    // Where a strategy restates the history as plain text, the call that handed a task over is in a user's message.
    const said = prompt.blocks.filter(({ role, text }) => role === "user" && !text.startsWith("You called"));
    const isAsked = (task: string) => said.some(({ text }) => text.includes(task));
    const [task = "", delegated] = [...subagents].find(([task]) => isAsked(task)) ?? [];
    if (aside?.purpose === "compaction") {
      // A sub-agent is known by its task, so its summary repeats that, as a real one does.
      const summary = [SUMMARY, task, summaries[summarised++ % summaries.length]].filter(Boolean).join("\n");
      return { ...aside, text: aside.text?.replace(SUMMARY, () => summary) };
    }
    if (aside) return aside;
    const move = (delegated ?? main).shift();
    if (!move) throw new Error("The agent made a call that the script has no step for.");
    return { purpose: delegated ? "subagent" : "main", ...withPatch(move(prompt), prompt) };
  };
  return { reply, stepsLeft: () => [main, ...subagents.values()].flat().length };
}
