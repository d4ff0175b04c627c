import { formatSpend } from "@/lib/engine/billing/spend-words";
import { formatCount } from "@/lib/engine/format";
import { joinGiven } from "@/lib/engine/lists";
import { MISS_CAUSES, type MissCause } from "@/lib/engine/replay/profile/miss-causes";
import {
  type Brief,
  type Dimension,
  type FindingKind,
  type Group,
  type Names,
  OVERSIZED_TOKENS,
  type StoredReport,
} from "@/lib/reports/review/report";

export function nameOf(label: string, names: Names | undefined): string {
  return names && Object.hasOwn(names, label) ? (names[label] ?? label) : label;
}

export function groupName({ agent, project }: Pick<Group, "agent" | "project">, names: Names | undefined): string {
  return project === null ? agent : `${agent} in ${nameOf(project, names)}`;
}

export const DIMENSION_NAMES: Record<Dimension | "tool", string> = {
  project: "Project",
  agent: "Agent",
  model: "Model",
  person: "Person",
  team: "Team",
  tag: "Tag",
  tool: "Tool",
};

/** "Project: shop", for each. */
export function describeFilters(filters: StoredReport["filters"], names: Names | undefined): string[] {
  return filters.map(({ dimension, label }) => `${DIMENSION_NAMES[dimension]}: ${nameOf(label, names)}`);
}

export const CHOICE_NAMES = { adopt: "Adopt", try: "Test", reject: "Reject" };

type FindingWords = { title: string; explanation: string; noun: string };

const MISSES = Object.fromEntries(
  Object.entries(MISS_CAUSES).map(([cause, { title, explanation, advice }]) => [
    `miss-${cause}`,
    { title, explanation: joinGiven([explanation, advice]), noun: "call" },
  ]),
) as Record<`miss-${MissCause}`, FindingWords>;

export const FINDINGS: Record<FindingKind, FindingWords> = {
  reread: {
    title: "History re-read",
    explanation: "Every call pays again for the setup that it starts with, and for the conversation so far.",
    noun: "call",
  },
  ...MISSES,
  oversized: {
    title: "Oversized tool results",
    explanation: `The part of a result past ${formatCount(OVERSIZED_TOKENS)} tokens, paid for when it arrived and in every call that carried it.`,
    noun: "result",
  },
  duplicate: {
    title: "The same content read twice",
    explanation: "A tool returned exactly what the conversation already held, and both copies were carried on.",
    noun: "result",
  },
  "long-context": {
    title: "Long-context surcharge",
    explanation: "Past a certain size of prompt, the provider charges a higher rate for the whole call.",
    noun: "call",
  },
};

/** A plan has its own table of cache misses. */
export function shownFindings({ findings, plan }: StoredReport): StoredReport["findings"] {
  return plan ? findings.filter(({ kind }) => !Object.hasOwn(MISSES, kind)) : findings;
}

export function formatReviewSpend({ spendUsd, undercount, coverage }: Brief, atLeast = "At least"): string {
  return formatSpend(spendUsd, { undercount, unpricedCalls: coverage.unpriced.calls }, atLeast);
}

export function describeSpent(report: Brief): string {
  return report.spendUsd === null ? "No recorded spend" : `${formatReviewSpend(report)} spent`;
}
