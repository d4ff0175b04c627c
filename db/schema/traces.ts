import { bigint, boolean, doublePrecision, index, integer, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { bytes, createdAt, instant, safeJson, safeText, tokens } from "../columns";
import { authorId, workspaceId } from "./auth";

/** What was uploaded, kept so that a better importer can read it again. An archive gives a row for each log in it. */
export const sourceFiles = pgTable(
  "source_files",
  {
    id: uuid().primaryKey().defaultRandom(),
    workspaceId: workspaceId(),
    name: safeText().notNull(),
    /** Of the bytes as they were before masking. */
    sha256: text().notNull(),
    sizeBytes: bigint({ mode: "number" }).notNull(),
    /** Gzipped, with secrets masked. */
    content: bytes().notNull(),
    createdAt: createdAt(),
  },
  (table) => [unique("source_files_content").on(table.workspaceId, table.sha256)],
);

/** A trace's identity and the recorded figures of its current version. Null is "unknown", never zero. */
export const traces = pgTable(
  "traces",
  {
    id: uuid().primaryKey().defaultRandom(),
    workspaceId: workspaceId(),
    /** The current version. It has no foreign key, because versions already refer to their trace. */
    versionId: uuid().notNull(),
    name: safeText().notNull(),
    title: safeText(),
    format: text().notNull(),
    sessionId: safeText(),
    project: safeText(),
    branch: safeText(),
    taskId: safeText(),
    outcome: doublePrecision(),
    tags: safeJson<Record<string, string>>().notNull(),
    /** Sample data, which stays out of every real total. */
    generated: boolean().notNull().default(false),
    uploadedBy: authorId(),
    models: safeJson<string[]>().notNull(),
    calls: integer().notNull(),
    inputTokens: tokens(),
    cacheReadTokens: tokens(),
    cacheWriteTokens: tokens(),
    outputTokens: tokens(),
    peakPromptTokens: tokens(),
    costUsd: doublePrecision(),
    /** The revision of the workspace's prices behind `costUsd` and `warnings`. */
    priceRevision: integer().notNull().default(0),
    loggedCostUsd: doublePrecision(),
    secretsMasked: integer().notNull(),
    warnings: safeJson<string[]>().notNull(),
    startedAt: instant(),
    endedAt: instant(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.workspaceId, table.createdAt)],
);

/** The content of a trace at one upload. It never changes, so a comparison that refers to it never does. */
export const traceVersions = pgTable(
  "trace_versions",
  {
    id: uuid().primaryKey().defaultRandom(),
    workspaceId: workspaceId(),
    traceId: uuid()
      .notNull()
      .references(() => traces.id, { onDelete: "cascade" }),
    /** Null once another trace of the same file is deleted, since the file held that trace's text too. */
    fileId: uuid().references(() => sourceFiles.id, { onDelete: "set null" }),
    fileSha256: text().notNull(),
    /** Which of the file's traces this is, from 0. */
    position: integer().notNull(),
    /** Made by `packTrace`. */
    content: bytes().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    unique("trace_versions_source").on(table.workspaceId, table.fileSha256, table.position),
    index().on(table.traceId),
    index().on(table.fileId),
  ],
);
