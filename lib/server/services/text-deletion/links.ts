import { lt, type SQL, sql } from "drizzle-orm";
import { shares } from "@/db/schema/shares";
import { quotesIn, withoutQuotes } from "@/lib/reports/share/quotes";
import { own } from "../own";
import { atomically, type Context } from "../service";

const mayQuote = sql`jsonb_exists_any(${shares.extras}, array['titles', 'facts'])`;

/** The titles and facts that the workspace's links hold. */
export async function quotesOfLinks(context: Context): Promise<string[]> {
  const links = await own(context, shares).select({ snapshot: shares.snapshot }, mayQuote);
  return [...new Set(links.flatMap(({ snapshot }) => quotesIn(snapshot)))];
}

/** Takes some quotations out of every link, or all out of the older ones, whose traces may be gone. */
export function unquoteLinks(context: Context, which: { quotes: string[] } | { madeBefore: SQL }): Promise<void> {
  return atomically(context, async (tx) => {
    const { id, snapshot, createdAt } = shares;
    const links = await own(tx, shares)
      .select({ id, snapshot }, mayQuote, "madeBefore" in which ? lt(createdAt, which.madeBefore) : undefined)
      .for("update");
    for (const { id, snapshot } of links) {
      const gone = quotesIn(snapshot).filter((quote) => !("quotes" in which) || which.quotes.includes(quote));
      if (gone.length > 0) await own(tx, shares).update(id, { snapshot: withoutQuotes(snapshot, gone) });
    }
  });
}
