import { boolean, integer, pgTable } from "drizzle-orm/pg-core";
import { workspaceId } from "./auth";

/** How long a workspace keeps its conversations' text. Without a row, it is until they are deleted. */
export const textRules = pgTable("text_rules", {
  workspaceId: workspaceId().primaryKey(),
  /** It keeps none. */
  figuresOnly: boolean().notNull(),
  /** Counted from a conversation's last call. */
  textDays: integer(),
});
