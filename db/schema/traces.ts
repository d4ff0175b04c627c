import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  doublePrecision,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import { bytes, createdAt, instant, partOf, revision, safeJson, safeText, tokens } from "../columns";
import { authorId, entity, workspaceId } from "./auth";
import { people } from "./people";
import { projects } from "./projects";

/** What was uploaded, kept so that a better importer can read it again. An archive gives a row for each log in it. */
export const sourceFiles = pgTable(
  "source_files",
  {
    ...entity(),
    name: safeText().notNull(),
    /** Of the bytes as they were before masking. */
    sha256: text().notNull(),
    sizeBytes: bigint({ mode: "number" }).notNull(),
    /** Gzipped, with secrets masked. */
    content: bytes().notNull(),
    revision: revision(),
  },
  (table) => [unique("source_files_content").on(table.workspaceId, table.sha256)],
);

/** An uploaded file that gave no trace, so that totals can say what they lack. A good file of its name removes it. */
export const unreadFiles = pgTable(
  "unread_files",
  {
    workspaceId: workspaceId(),
    /** A fingerprint of the name, which can be too long for an index. */
    key: text().notNull(),
    name: safeText().notNull(),
    status: text({ enum: ["failed", "skipped"] }).notNull(),
    error: safeText().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.key] })],
);

/** The same for traces with the same folder and remote. */
export const SITE_HASH = sql`hashtextextended(quote_nullable(project) || quote_nullable(repository), 0)`;

/** What the list sorts titles by. A whole name can be too long for an index. */
export const TITLE_START = sql`left(lower(coalesce(title, name)), 200)`;

/** A trace's identity and the recorded figures of its current version. Null is "unknown", never zero. */
export const traces = pgTable(
  "traces",
  {
    ...entity(),
    /** The current version. It has no foreign key, because versions already refer to their trace. */
    versionId: uuid().notNull(),
    name: safeText().notNull(),
    title: safeText(),
    format: text().notNull(),
    sessionId: safeText(),
    /** The folder or name that the log gives. */
    project: safeText(),
    loggedRepository: safeText(),
    sentRepository: safeText(),
    /** The log knows the remote at the time, where the sender knows the folder's remote now. */
    repository: text().generatedAlwaysAs(sql`coalesce(logged_repository, sent_repository)`),
    /** The group that its folder and remote are in, and that group's project. */
    projectKey: text(),
    projectId: uuid().references(() => projects.id, { onDelete: "set null" }),
    machine: safeText(),
    /** The plan that the log names, if it was made on a subscription. */
    subscription: safeText(),
    branch: safeText(),
    loggedTaskId: safeText(),
    loggedOutcome: doublePrecision(),
    /** What a person or a script attached. It outranks the log, and no new version touches it. */
    attachedTaskId: safeText(),
    attachedOutcome: doublePrecision(),
    taskId: text().generatedAlwaysAs(sql`coalesce(attached_task_id, logged_task_id)`),
    outcome: doublePrecision().generatedAlwaysAs(sql`coalesce(attached_outcome, logged_outcome)`),
    tags: safeJson<Record<string, string>>().notNull(),
    /** Sample data, which stays out of every real total. */
    generated: boolean().notNull().default(false),
    uploadedBy: authorId(),
    /** Whose its upload said it was, or else its uploader. */
    sentPersonId: uuid().references(() => people.id, { onDelete: "set null" }),
    isPersonStated: boolean().notNull().default(false),
    /** Who it was given to. No later copy touches it. */
    givenPersonId: uuid().references(() => people.id, { onDelete: "set null" }),
    personId: uuid().generatedAlwaysAs(sql`coalesce(given_person_id, sent_person_id)`),
    models: safeJson<string[]>().notNull(),
    calls: integer().notNull(),
    /** Calls that another trace is billed for. No other column counts them. */
    copiedCalls: integer().notNull().default(0),
    inputTokens: tokens(),
    cacheReadTokens: tokens(),
    cacheWriteTokens: tokens(),
    outputTokens: tokens(),
    peakPromptTokens: tokens(),
    /** Of the calls that have a price. */
    costUsd: doublePrecision(),
    unpricedCalls: integer().notNull().default(0),
    /** Sub-agents' calls known only from their parent, side calls and compaction calls. The totals include them. */
    apartCalls: integer().notNull().default(0),
    apartUsd: doublePrecision().notNull().default(0),
    /** The calls whose logged output is a lower bound, and the estimate of what `costUsd` therefore lacks. */
    undercountCalls: integer().notNull().default(0),
    undercountUsd: doublePrecision().notNull().default(0),
    /** The revision of the workspace's prices behind the dollars and `warnings`. */
    priceRevision: integer().notNull().default(0),
    /** How much of its current version's text is stored. Null if it never had any. */
    keptText: text({ enum: ["all", "some", "none"] }).default("all"),
    /** The version that was current when all its text was last deleted. */
    clearedVersionId: uuid(),
    /** Its logs and versions are at least as new. */
    revision: revision(),
    loggedCostUsd: doublePrecision(),
    secretsMasked: integer().notNull(),
    warnings: safeJson<string[]>().notNull(),
    startedAt: instant(),
    endedAt: instant(),
    /** What the list's search box looks in. */
    searchText: text().generatedAlwaysAs(
      sql`lower(coalesce(title, '') || ' ' || name || ' ' || coalesce(project, '') || ' ' || coalesce(branch, '') || ' ' || coalesce(attached_task_id, logged_task_id, '') || ' ' || coalesce(session_id, '') || ' ' || models::text || ' ' || tags::text)`,
    ),
  },
  (table) => [
    index().on(table.workspaceId, table.createdAt),
    // The list's other orders.
    ...[table.startedAt, table.calls, table.inputTokens, table.peakPromptTokens, table.costUsd].map((column) =>
      index().on(table.workspaceId, column.desc().nullsLast()),
    ),
    index("traces_title_index").on(table.workspaceId, TITLE_START),
    index().on(table.workspaceId, table.endedAt),
    index().on(table.workspaceId, table.revision),
    index().on(table.personId, table.format, table.endedAt.desc().nullsLast()),
    index("traces_subscription_index")
      .on(table.personId, table.format, table.endedAt.desc().nullsLast())
      .where(sql`subscription is not null`),
    // A whole path can be too long for an index.
    index("traces_folder_index").on(table.workspaceId, sql`left(project, 200)`),
    index("traces_site_index")
      .on(table.projectId, SITE_HASH, table.endedAt.desc().nullsLast())
      .where(sql`not generated`),
  ],
);

const traceId = () => partOf(traces);

/** The fullest copy of each log that makes up a trace: one, or a session's main file and its sub-agents'. */
export const traceLogs = pgTable(
  "trace_logs",
  {
    id: uuid().primaryKey(),
    workspaceId: workspaceId(),
    traceId: traceId(),
    /** Null if the file was not kept, or once another of its traces has lost its text, which the file held too. */
    fileId: uuid().references(() => sourceFiles.id, { onDelete: "set null" }),
    // These six are its `Outline`.
    family: text().notNull(),
    member: text().notNull(),
    marks: safeJson<string[]>().notNull(),
    weight: bigint({ mode: "number" }).notNull(),
    callKeys: safeJson<string[]>().notNull(),
    seniority: text().notNull(),
    /** A fingerprint of the path at which its trial's result would be. */
    trialKey: text(),
    /** The tags that the log itself has. A later copy adds only others, so a tag that was removed stays so. */
    tagNames: safeJson<string[]>().notNull(),
    secretsMasked: integer().notNull(),
    /** Made by `packTrace`. */
    content: bytes().notNull(),
    revision: revision(),
  },
  (table) => [
    index().on(table.family),
    index().on(table.trialKey),
    index().on(table.traceId),
    index().on(table.fileId),
  ],
);

/** Finds the traces that share a call. */
export const traceCalls = pgTable(
  "trace_calls",
  { workspaceId: workspaceId(), traceId: traceId(), key: text().notNull() },
  (table) => [primaryKey({ columns: [table.key, table.traceId] }), index().on(table.traceId)],
);

/** Harbor's result.json, which can arrive before its trajectory. */
export const trialResults = pgTable(
  "trial_results",
  { workspaceId: workspaceId(), key: text().notNull(), taskId: safeText(), outcome: doublePrecision() },
  (table) => [primaryKey({ columns: [table.workspaceId, table.key] })],
);

/** A trace's content at one time. Only better masking changes it, and keeps its sizes, so comparisons can refer to it. */
export const traceVersions = pgTable(
  "trace_versions",
  {
    ...entity(),
    traceId: traceId(),
    /** A fingerprint of all that it was made from. An episode of a run has none. */
    recipe: text(),
    /** Made by `packTrace`. */
    content: bytes().notNull(),
    revision: revision(),
    replacedAt: instant(),
  },
  (table) => [index().on(table.traceId), index().on(table.workspaceId, table.replacedAt)],
);
