import type { Sign } from "../types";
import type { Content } from "./block";

/** How Claude Code opens the result of a command that failed. */
const EXIT_CODE = "Exit code";
/** Most APIs have no field for a tool's failure, so it is told from how the agents word one. */
const FAILURES = [
  /^\s*(?:<tool_use_error>|\{\s*"error"\s*:\s*["{]|(?:error|fatal|ENOENT|EISDIR|EACCES):|Traceback \(most recent call last\))/i,
  /^(?:Exit code:?|Process exited with code|<returncode>) ?-?[1-9]/im,
  /"(?:exit_code|returncode)":\s*-?[1-9]/,
];
const HEAD_CHARS = 600;

const TESTS: Record<Sign, (text: string) => boolean> = {
  "exit-code": (text) => text.startsWith(EXIT_CODE),
  failure: (text) => FAILURES.some((words) => words.test(text.slice(0, HEAD_CHARS))),
  // Claude Code's older logs do not hold the effort, but do hold the command that sets it.
  effort: (text) => text.includes("<command-name>/effort<"),
};

export function shows({ text, figures }: Content, sign: Sign): boolean {
  return figures ? (figures.signs?.includes(sign) ?? false) : TESTS[sign](text);
}

/** Figures tell of one opening only. */
export function opensWith(block: Content, opening: string): boolean {
  return opening === EXIT_CODE ? shows(block, "exit-code") : block.text.startsWith(opening);
}
