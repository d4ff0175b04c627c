import type { z } from "zod";
import type * as schema from "./schema";

/** Stored traces carry this number. A reader must open every earlier one. */
export const TRACE_VERSION = 2;

export type Block = z.output<typeof schema.block>;
export type BlockFigures = z.output<typeof schema.blockFigures>;
export type PlacedFact = z.output<typeof schema.placedFact>;
export type NoteFigures = z.output<typeof schema.noteFigures>;
export type Invoked = z.output<typeof schema.invoked>;
export type Cut = z.output<typeof schema.cut>;
export type Sign = z.output<typeof schema.sign>;
export type EntryKind = z.output<typeof schema.entryKind>;
export type Splice = z.output<typeof schema.splice>;
export type ContextEvent = z.output<typeof schema.event>;
export type Call = z.output<typeof schema.call>;
export type Thread = z.output<typeof schema.thread>;
export type NestedCall = z.output<typeof schema.nestedCall>;
export type LoggedTotal = z.output<typeof schema.loggedTotal>;
export type Trace = z.output<typeof schema.trace> & { version: typeof TRACE_VERSION };
export type BlockKind = Block["kind"];
