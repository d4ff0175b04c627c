import {
  boolean,
  date,
  doublePrecision,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { Observation } from "@/lib/engine/plan/changes/observe";
import type { Replayed } from "@/lib/engine/plan/changes/replay-old";
import type { Setting } from "@/lib/engine/plan/changes/setting";
import type { ChangeResult } from "@/lib/engine/plan/changes/shape";
import type { Range } from "@/lib/engine/range";
import { partOf, safeJson, safeText } from "../columns";
import { authorId, entity, workspaceId } from "./auth";
import { decisions } from "./reviews";
import { traces } from "./traces";

/** Something that a team changed in an agent, from a day on. */
export const changes = pgTable(
  "changes",
  {
    ...entity(),
    /** It is followed in the sample data. */
    generated: boolean().notNull(),
    /** As a plan names it. */
    agent: text().notNull(),
    title: safeText().notNull(),
    /** A user typed its title, or the name of a model in it. */
    isOwnTitle: boolean().notNull(),
    setting: safeJson<Setting>().notNull(),
    day: date().notNull(),
    /** Whom it is for, as in the filter of the list of traces. */
    filter: safeJson<Partial<Record<"person" | "team" | "project" | "tag", string>>>().notNull(),
    /** The id of the plan's item that it carries out, and the share of the cost that the plan expected it to save. */
    item: text(),
    predicted: safeJson<Range>(),
    /** The review's decision that recorded it. It outlives the review. */
    decisionId: uuid().references(() => decisions.id, { onDelete: "set null" }),
    recordedBy: authorId(),
    /** It rises with each edit, which a result worked out before then must not be stored over. */
    revision: integer().notNull().default(0),
    /** Null until the logs have been read for it. */
    result: safeJson<ChangeResult>(),
  },
  (table) => [index().on(table.workspaceId), unique("changes_decision").on(table.decisionId)],
);

const ofChangeAndTrace = () => ({ workspaceId: workspaceId(), changeId: partOf(changes), traceId: partOf(traces) });

/** What a trace gave for a change, so that only new traces are read again. Each key is a hash of what it depends on. */
export const changeTraces = pgTable(
  "change_traces",
  {
    ...ofChangeAndTrace(),
    observedKey: text().notNull(),
    observed: safeJson<Observation>().notNull(),
    replayedKey: text(),
    replayed: safeJson<Replayed>(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.changeId, table.traceId] }), index().on(table.traceId)],
);

/** The cash that a change saved or lost in a trace on one day. Only a change whose sign is certain has any. */
export const changeSavings = pgTable(
  "change_savings",
  {
    ...ofChangeAndTrace(),
    day: date().notNull(),
    low: doublePrecision().notNull(),
    mid: doublePrecision().notNull(),
    high: doublePrecision().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.changeId, table.traceId, table.day] }),
    index().on(table.workspaceId, table.day),
    index().on(table.traceId),
  ],
);
