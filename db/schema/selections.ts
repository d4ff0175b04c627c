import { pgTable, uuid } from "drizzle-orm/pg-core";
import { createdAt } from "../columns";
import { workspaceId } from "./auth";

/** Traces on their way to a new comparison. An address could not hold so many ids. */
export const traceSelections = pgTable("trace_selections", {
  id: uuid().primaryKey().defaultRandom(),
  workspaceId: workspaceId(),
  traceIds: uuid().array().notNull(),
  createdAt: createdAt(),
});
