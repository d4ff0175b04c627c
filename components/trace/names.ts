import { formatCountOf, formatTokens, formatUsd } from "@/lib/engine/format";
import type { BlockPreview, Part } from "@/lib/engine/replay/profile/blocks";
import type { Basis, EventKind } from "@/lib/engine/replay/profile/thread";
import type { PromptBlockKind } from "@/lib/engine/trace/prompt-block";
import type { Thread } from "@/lib/engine/trace/types";

export const PART_LOOKS: Record<Part, { label: string; color: string }> = {
  setup: { label: "System prompt and tools", color: "var(--series-baseline)" },
  summary: { label: "Summaries", color: "var(--series-8)" },
  user: { label: "User messages", color: "var(--series-2)" },
  text: { label: "Replies", color: "var(--series-3)" },
  reasoning: { label: "Reasoning", color: "var(--series-4)" },
  call: { label: "Tool calls", color: "var(--series-5)" },
  result: { label: "Tool results", color: "var(--series-1)" },
  residue: { label: "Billed but not in the log", color: "var(--color-line-strong)" },
};

export const EVENT_NAMES: Record<EventKind, string> = {
  compaction: "Compaction",
  prune: "Prune",
  clear: "Context cleared",
  rewind: "Rewind",
  rewrite: "History rewritten",
  shrink: "Unexplained shrink",
};

const KIND_NAMES: Record<PromptBlockKind, string> = {
  prefix: "Unlogged setup",
  system: "System prompt",
  tools: "Tool definitions",
  user: "User",
  reasoning: "Reasoning",
  text: "Reply",
  "tool-call": "Tool call",
  "tool-result": "Tool result",
  image: "Image",
  summary: "Summary",
  state: "State",
  residue: "Unlogged",
};

export function blockName({ kind, tool, injected }: BlockPreview): string {
  if (tool && kind === "tool-call") return `${tool} call`;
  if (tool && kind === "tool-result") return `${tool} result`;
  return kind === "user" && injected ? "Harness note" : KIND_NAMES[kind];
}

/** Why a block has no text to show. */
export function blankReason({ kind, sealed, lostChars }: BlockPreview): string {
  if (lostChars) return formatCountOf(lostChars, "character");
  if (kind === "prefix") return "System prompt and tool definitions that were billed but are not in the log";
  if (kind === "residue") return "Billed tokens that no logged text explains";
  if (kind === "image") return "Images are not stored";
  return sealed ? "Sealed by the provider" : "Empty";
}

export function threadName({ role, name }: Pick<Thread, "role" | "name">, index: number): string {
  if (role === "main") return index === 0 ? "Main agent" : `Main agent ${index + 1}`;
  return `${role === "subagent" ? "Sub-agent" : "Compactor"}${index > 0 ? ` ${index}` : ""}: ${name}`;
}

export function formatAmount(amount: number, { unit }: Pick<Basis, "unit">): string {
  return unit === "usd" ? formatUsd(amount) : formatTokens(amount);
}

export function amountHeading({ unit, evidence }: Basis): string {
  if (unit === "usd") return evidence === "recorded" ? "Cost" : "Est. cost";
  return evidence === "recorded" ? "Total" : "Est. total";
}
