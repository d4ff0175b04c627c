import { index, pgTable, text } from "drizzle-orm/pg-core";
import type { Extra } from "@/lib/reports/share/extras";
import type { Snapshot } from "@/lib/reports/share/snapshot";
import { instant, safeJson, safeText } from "../columns";
import { authorId, entity } from "./auth";

/** A link to a frozen report. It refers to no source, so that it outlives it. Revoking deletes the row. */
export const shares = pgTable(
  "shares",
  {
    ...entity(),
    tokenSha256: text().notNull().unique("shares_token"),
    /** The end of its address, to tell it by. Links from earlier releases have none. */
    lastCharacters: text(),
    /** Who it was made for. Its readers never see this. */
    recipient: safeText(),
    title: safeText().notNull(),
    /** What the sharer chose to add to the figures. */
    extras: safeJson<Extra[]>().notNull(),
    snapshot: safeJson<Snapshot>().notNull(),
    expiresAt: instant(),
    createdBy: authorId(),
  },
  (table) => [index().on(table.workspaceId, table.createdAt)],
);
