import { desc, sql } from "drizzle-orm";
import { shares } from "@/db/schema/shares";
import type { Snapshot } from "@/lib/reports/share/snapshot";
import { nameOf } from "../members/rows";
import { own } from "../own";
import { defineService } from "../service";

export const listShares = defineService({
  role: "viewer",
  async run(context) {
    const { id, title, recipient, lastCharacters, extras, createdAt, expiresAt } = shares;
    const kind = sql<Snapshot["kind"]>`${shares.snapshot} ->> 'kind'`;
    const headline = sql<string>`${shares.snapshot} ->> 'headline'`;
    return own(context, shares)
      .select({
        id,
        title,
        recipient,
        lastCharacters,
        headline,
        extras,
        createdAt,
        expiresAt,
        kind,
        author: nameOf(shares.createdBy),
      })
      .orderBy(desc(createdAt));
  },
});
