import {
  boolean,
  doublePrecision,
  index,
  integer,
  pgTable,
  primaryKey,
  smallint,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { StateSchema } from "@/lib/engine/strategies/writing/state-schema";
import type { ChosenModel } from "@/lib/engine/strategies/writing/write";
import type {
  Answer,
  Arm,
  CallStatus,
  Change,
  ExperimentStatus,
  Flag,
  Origin,
  Rollout,
  Stage,
} from "@/lib/gateway/types";
import type { Signs } from "@/lib/reports/experiment/signs";
import { createdAt, partOf, safeJson, safeText } from "../columns";
import { authorId, entity, workspaceId } from "./auth";
import { reportId } from "./reports";
import { traces } from "./traces";

/** What routes an experiment's requests. Its report and its cap have the same id. */
export const experiments = pgTable(
  "experiments",
  {
    id: reportId().primaryKey(),
    workspaceId: workspaceId(),
    /** The `experiment` tag of its traces, so it never changes. */
    name: safeText().notNull(),
    arms: safeJson<Arm[]>().notNull(),
    /** The position of the arm that the others are compared with. */
    baseline: smallint().notNull(),
    /** Where requests go, and the model that the arms were checked against. */
    agent: safeJson<ChosenModel>().notNull(),
    /** Null if no arm needs written text. */
    writer: safeJson<ChosenModel & { schema: StateSchema }>(),
    status: text().$type<ExperimentStatus>().notNull().default("running"),
    stage: text().$type<Stage>().notNull().default("testing"),
    /** Counts the changes of stage. Only conversations that began in one phase were dealt alike. */
    phase: integer().notNull().default(0),
    /** What everyone was last given. It outlasts a switch back, so that one click turns it on again. */
    rollout: safeJson<Rollout>(),
    origin: safeJson<Origin>(),
    /** The fall in the share of tasks solved that the team would accept. */
    acceptableLoss: doublePrecision().notNull().default(0.05),
    /** Calls that went to the provider while the database failed. Their cost is unknown. */
    unrecordedCalls: integer().notNull().default(0),
  },
  (table) => [unique().on(table.workspaceId, table.name)],
);

const experimentId = () => partOf(experiments);

/** Who changed an experiment's stage, status or cap, and when. */
export const experimentChanges = pgTable(
  "experiment_changes",
  { ...entity(), experimentId: experimentId(), createdBy: authorId(), change: safeJson<Change>().notNull() },
  (table) => [index().on(table.experimentId)],
);

/** It goes, with all its text, when its trace is deleted. */
export const conversations = pgTable(
  "conversations",
  {
    ...entity(),
    experimentId: experimentId(),
    arm: smallint().notNull(),
    /** The experiment's stage and phase when it began. */
    stage: text().$type<Stage>().notNull().default("testing"),
    phase: integer().notNull().default(0),
    /** The chance that it had of its arm. Null if that was not drawn by lot, as when the agent named it. */
    chance: doublePrecision(),
    /** A hash of the name that the agent gave it, if it gave one. */
    label: text(),
    taskId: safeText(),
    /** Null until a call has been answered and the trace built. */
    traceId: uuid().references(() => traces.id, { onDelete: "cascade" }),
    /** What its trace shows of how the work went, such as steps and repeated calls. */
    signs: safeJson<Signs>(),
    /** How many of its calls had ended when the trace was last built. */
    builtCalls: integer().notNull().default(0),
    /** A build of the trace is waiting or running. There is never a second. */
    building: boolean().notNull().default(false),
  },
  (table) => [
    unique().on(table.experimentId, table.label),
    index().on(table.traceId),
    index().on(table.experimentId, table.taskId),
  ],
);

const conversationId = () => partOf(conversations);

/** One request of an agent. The row is written before the request is forwarded. */
export const conversationCalls = pgTable(
  "conversation_calls",
  {
    workspaceId: workspaceId(),
    experimentId: experimentId(),
    conversationId: conversationId(),
    position: integer().notNull(),
    /** The position of the first call in the same context. Sub-agents have their own. */
    thread: integer().notNull(),
    /** A hash of the history that the agent sent. */
    head: text().notNull(),
    /** A hash of how the reply ended. */
    replyKey: text(),
    /** A piece of a reply that may be the agent's own summary, masked. */
    excerpt: safeText(),
    idleSeconds: integer(),
    status: text().$type<CallStatus>().notNull().default("pending"),
    /** Null unless the provider began a reply. */
    answer: safeJson<Answer>(),
    flags: safeJson<Flag[]>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.conversationId, table.position] }),
    index().on(table.experimentId, table.head),
    index().on(table.experimentId, table.replyKey),
    index().on(table.experimentId, table.createdAt),
  ],
);

/** Each block of a conversation, once, by a hash of its content. */
export const conversationBlocks = pgTable(
  "conversation_blocks",
  {
    workspaceId: workspaceId(),
    conversationId: conversationId(),
    key: text().notNull(),
    /** The size that strategies see. It is fixed, so that they decide alike at every request. */
    tokens: integer().notNull(),
    /** Its o200k count. */
    plainTokens: integer().notNull(),
    secrets: integer().notNull(),
    /** A `Draft`, with secrets masked. */
    json: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.conversationId, table.key] })],
);
