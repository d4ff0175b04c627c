import type { Driver } from "../agents/driver";
import type { Scenario } from "../run-scenario";
import type { Step } from "../script";
import { printing, summaries } from "../workload";

const STEPS = 40;
const DELEGATED_STEPS = 8;
const CHARS: [number, number] = [3000, 20_000];
const done: Step = { say: "All are read." };

/** Forty steps, then the answer. Where the agent can, it hands some more to a sub-agent, and compacts on the way. */
export function longTask({ delegate, compactEarly }: Driver): Scenario {
  const own = printing({ seed: 61, steps: STEPS, chars: CHARS });
  const others = printing({ seed: 62, steps: DELEGATED_STEPS, chars: CHARS });
  const delegation: Step[] = delegate ? [{ delegate: "Count the second shelf.", steps: [...others.steps, done] }] : [];
  return {
    settings: compactEarly,
    files: { ...own.files, ...others.files },
    summaries: summaries(61, [1600, 2400]),
    turns: [{ prompt: "Read every file in data.", steps: [...own.steps.toSpliced(12, 0, ...delegation), done] }],
  };
}
