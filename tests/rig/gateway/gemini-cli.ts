import type { Scenario } from "../run-scenario";
import type { Upstream } from "./behind";

export const GEMINI: Upstream = {
  provider: "google",
  model: "gemini-3.8-flash",
  path: "/v1beta",
  linesOf: "Gemini CLI",
};

const FIRST_TURN_STEPS = 22;

/** Gemini CLI summarises only whole turns, so the task comes as two requests. */
export function inTwoTurns({ turns: [{ prompt, steps }], ...long }: Scenario): Scenario {
  const say = "The first half is read. Tell me when to go on with the rest of the files in data.";
  const turns = [
    { prompt, steps: [...steps.slice(0, FIRST_TURN_STEPS), { say }] },
    { prompt: "Read the rest.", steps: steps.slice(FIRST_TURN_STEPS) },
  ];
  return { ...long, turns, settings: { model: { compressionThreshold: 0.07 } } };
}

/** As one named conversation, and without the router and the check for loops, whose own requests can be invalid. */
export function named(long: Scenario): Scenario {
  const { settings, ...task } = inTwoTurns(long);
  return {
    ...task,
    model: GEMINI.model,
    env: { GEMINI_CLI_CUSTOM_HEADERS: "x-turnweigh-conversation:reading" },
    settings: { model: { ...(settings.model as object), disableLoopDetection: true } },
  };
}
