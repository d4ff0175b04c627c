import type { Block, Invoked } from "../types";

type Pattern = [Invoked[0], RegExp];

const ARGUMENTS: Record<string, Pattern> = {
  Skill: ["skill", /"(?:skill|command)":\s*"\/?([^"\s]{1,200})/g],
  SlashCommand: ["skill", /"command":\s*"\/?([^"\s]{1,200})/g],
  Agent: ["agent", /"subagent_type":\s*"([^"]{1,200})"/g],
  Task: ["agent", /"subagent_type":\s*"([^"]{1,200})"/g],
};
const SKILL_FILE: Pattern = ["skill", /\/([\w.-]{1,200})\/SKILL\.md/g];
/** A person can also call a skill, in Claude Code and in Codex. */
const TYPED_SKILL: Pattern = ["skill", /(?:<command-name>\/?|<skill>\s*<name>)([^<\s]{1,200})</g];

function patternsFor({ kind, tool, text }: Block): Pattern[] {
  if (kind === "user") return [TYPED_SKILL];
  if (kind !== "tool-call" || tool === undefined) return [];
  const argument = Object.hasOwn(ARGUMENTS, tool) && ARGUMENTS[tool];
  return [...(argument ? [argument] : []), ...(text.includes("SKILL.md") ? [SKILL_FILE] : [])];
}

/** The skills and agents that a block calls on. */
export function invokedBy(block: Block): Invoked[] {
  if (block.figures) return block.figures.invokes ?? [];
  return patternsFor(block).flatMap(([kind, pattern]) =>
    Array.from(block.text.matchAll(pattern), ([, name = ""]): Invoked => [kind, name]),
  );
}
