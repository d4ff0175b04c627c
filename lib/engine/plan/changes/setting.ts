import { z } from "zod";
import { formatCount } from "@/lib/engine/format";
import { tokensText } from "@/lib/engine/strategies/options";
import { compactionTitle, lifetimeTitle, MODEL_NAME } from "../agents/options";

export const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;

const size = (least: number, most: number, message: string) => z.int(message).min(least, message).max(most, message);
const subagents = z.boolean().default(false).describe("It is set for sub-agents, and not for the main agent.");

/** What was changed, in the terms by which a log shows it. */
export const changedSetting = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("compaction"),
    tokens: size(10_000, 10_000_000, "Give the compaction point in tokens, from 10,000.").describe(
      "For Claude Code, autoCompactWindow.",
    ),
  }),
  z.object({
    kind: z.literal("output-limit"),
    chars: size(1000, 10_000_000, "Give the output limit in characters, from 1,000."),
    tools: z.string().trim().min(1).max(200).optional().describe("As in Bash/mcp__*. Without it, the agent's shell."),
  }),
  z.object({
    kind: z.literal("model"),
    model: z.string().trim().regex(MODEL_NAME, "Name the model as its provider does."),
    subagents,
  }),
  z.object({ kind: z.literal("effort"), effort: z.enum(EFFORTS) }),
  z.object({ kind: z.literal("cache-lifetime"), ttl: z.enum(["5m", "1h"]), subagents }),
  z.object({ kind: z.literal("service"), tier: z.enum(["standard", "flex"]) }),
  z.object({
    kind: z.literal("switch-off"),
    names: z.array(z.string().min(1).max(200)).min(1).max(100).describe("Tools, skills, sub-agents or plugins."),
  }),
  z.object({
    kind: z.literal("other"),
    tag: z
      .string()
      .trim()
      .max(500)
      .regex(/^[^=]+=.+$/, "Write the tag as key=value.")
      .optional()
      .describe("The key=value that marks the traces made with it. Without one, nothing is claimed."),
  }),
]);

export type Setting = z.output<typeof changedSetting>;
export type SettingOf<Kind extends Setting["kind"]> = Extract<Setting, { kind: Kind }>;

function sentenceOf(setting: Setting): string {
  switch (setting.kind) {
    case "compaction":
      return compactionTitle(setting.tokens);
    case "output-limit":
      return `Limit tool output to ${formatCount(setting.chars)} characters.`;
    case "model":
      return `${setting.subagents ? "Run sub-agents on" : "Move to"} ${setting.model}.`;
    case "effort":
      return `Set the reasoning effort to ${setting.effort}.`;
    case "cache-lifetime":
      return lifetimeTitle(setting.ttl, setting.subagents ? "sub-agents'" : "the");
    case "service":
      return setting.tier === "flex" ? "Use the flex tier." : "Turn off fast mode and priority service.";
    case "switch-off":
      return "Switch off unused tools and skills.";
    case "other":
      return "A change of our own.";
  }
}

export const titleOf = (setting: Setting) => sentenceOf(setting).replace(/\.$/, "");

export const aboutTokens = (tokens: number) => tokensText(Math.round(tokens / 1000) * 1000);
