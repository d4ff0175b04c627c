import type { z } from "zod";
import type { Judgement } from "@/lib/engine/plan/judge";
import type { MissCause } from "@/lib/engine/replay/profile/miss-causes";
import type { reviewReport } from "../schemas/review";

export const DIMENSIONS = ["project", "agent", "model", "person", "team", "tag"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** An agent is a format's id, a tag is `key=value`, and a person, a team and a project are ids. */
export type Filter = Partial<Record<Dimension, string>>;

/**
 * A report names only agents and models. It calls all else by a label such as "Project 2" or "Trace 1", and this gives
 * the text behind each label. Without it, the only text from a trace is the names of unused tools in the plan's pastes.
 */
export type Names = Record<string, string>;

type Public = z.output<typeof reviewReport>;

export type Row = Public["dearest"][number];
export type Group = Omit<Public["groups"][number], "search" | "decision">;
export type Decision = NonNullable<Public["groups"][number]["decision"]>;
export type ItemDecision = NonNullable<Public["decisions"]>[number];
export type FollowUp = Public["followUps"][number];
export type Side = FollowUp["before"];

/** A tool result is oversized by what it has past this. */
export const OVERSIZED_TOKENS = 4_000;

export type FindingKind = "long-context" | `miss-${MissCause}` | "duplicate" | "oversized" | "reread";

export interface Spot {
  thread: number;
  step: number;
  block?: number;
}

export interface Finding extends Omit<Public["findings"][number], "places"> {
  places: (Spot & { trace: string; usd: number })[];
}

export const CHOICES = ["adopt", "try", "reject"] as const;

/** What the job stores. Its size does not grow with the number of traces. */
export interface StoredReport extends Omit<Public, "findings" | "groups" | "decisions"> {
  findings: Finding[];
  /** A report that was made before there were plans has a search of each of these, and no `plan`. */
  groups: Group[];
}

/** All that a list reads of it. */
export type Brief = Pick<StoredReport, "spendUsd" | "previousUsd" | "undercount" | "coverage">;

export type GroupSearch =
  | { status: "running" | "none" }
  | {
      status: "done";
      verdict: Judgement;
      /** The agent can run the winner with its own settings. */
      builtIn: boolean;
    };

export type AdvisedGroup = Group & { search: GroupSearch; decision: Decision | null };

/** The stored report, with what the team decided. */
export interface ReviewReport extends Omit<StoredReport, "groups">, Pick<Public, "decisions"> {
  groups: AdvisedGroup[];
}
