import type { CapMode } from "@/lib/engine/models/cap";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import type { Saving } from "@/lib/engine/plan/shape";
import type { CallFacts, Draft } from "@/lib/engine/trace/builder";

export interface Arm {
  /** The `arm` tag of its traces. */
  name: string;
  spec: string;
}

export const EXPERIMENT_STATUSES = ["running", "paused", "ended"] as const;

export type ExperimentStatus = (typeof EXPERIMENT_STATUSES)[number];

/** `testing` deals every arm alike, `everyone` gives one to all but a control share, and `off` changes no request. */
export const STAGES = ["testing", "everyone", "off"] as const;

export type Stage = (typeof STAGES)[number];

export interface Rollout {
  /** A position in the arms. */
  arm: number;
  /** The share of new conversations that stay unchanged. */
  controlShare: number;
}

/** What one change set. */
export interface Change {
  status?: ExperimentStatus;
  stage?: Stage;
  phase?: number;
  /** The name of the arm that everyone was given. */
  arm?: string;
  controlShare?: number;
  capMode?: CapMode;
  maxUsd?: number;
  maxTokens?: number;
  acceptableLoss?: number;
}

/** A copy of the plan's item that a test was made from. Its figures are simulated, and are those of `spec`. */
export interface Origin {
  reportId?: string;
  /** The plan's page, which may have been deleted since. */
  path: string;
  agent: string;
  choice: ChoiceName;
  itemId: string;
  title: string;
  spec: string;
  saving: Saving;
  retention: number | null;
}

/** `interrupted`: the agent did not get a whole reply. `failed`: the provider began none. */
export type CallStatus = "pending" | "answered" | "interrupted" | "failed";

/** What can go wrong with a call, and what it means for the measurement. */
export const FLAGS = {
  "strategy-failed": "The strategy failed, so the original request was sent.",
  "writer-unavailable": "The summarising model could not be called, so the original request was sent.",
  "provider-failed": "The provider failed. If the conversation ended there, its outcome is left out of accuracy.",
  "edit-refused": "The provider refused the edited request, so the original was sent.",
  "text-rejected": "The summarising model's text failed its check, and was not used.",
  "no-patch":
    "The reply before this one held no valid patch of the state, so the summarising model was called for one.",
  "no-breakpoint": "The agent uses all four cache breakpoints, so the strategy's was left out.",
  "recall-limit": "The model kept asking for results back, so the recall tool was taken away for one call.",
  "over-cap": "The cap left no room for a request, so it was refused.",
  stopped: "The test had ended, so a request was refused.",
  "variant-changed": "The variant was no longer in use, so the original request was sent.",
  unrecorded: "The database failed, so a request went through that was not recorded.",
  interrupted: "The reply did not arrive whole.",
  "no-usage": "The provider reported no usage, so the cap counts the call at its worst.",
};

/** The tag of a conversation that lacked its strategy for a while, because the writer's provider failed. */
export const WRITER_FAILED = { writer: "unavailable" };

export interface Flag {
  kind: keyof typeof FLAGS;
  detail?: string;
}

/** A call as it is stored, with secrets masked. */
export interface Answer {
  /** The keys of the blocks that were sent. */
  prompt: string[];
  reply: Draft[];
  facts: CallFacts;
  /** The provider's tokens to each o200k token. */
  scale: number;
  /** The agent made it for itself, as for a title. */
  side?: true;
}
