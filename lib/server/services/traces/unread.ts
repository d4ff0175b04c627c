import { and, count, desc, eq, inArray, sql } from "drizzle-orm";
import { unreadFiles } from "@/db/schema/traces";
import type { UnreadCounts } from "@/lib/engine/billing/spend-words";
import { fingerprint } from "@/lib/engine/trace/call-keys";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import { batchesOf } from "@/lib/server/batches";
import type { UnreadFile } from "@/lib/server/tasks/import-upload";
import { own } from "../own";
import { type Context, defineService } from "../service";
import { textRuleOf } from "../text/rule";

const MOST_LISTED = 100;
const ROWS_AT_ONCE = 1_000;

/** An importer's own message can quote the file. */
export const UNQUOTED_ERROR = "It could not be read. `turnweigh inspect` on the file gives the cause.";

/** A file is the same one, compressed or not. */
const keyOf = (name: string) => fingerprint(name.replace(/\.(gz|zst)$/i, ""));

/** Keeps the files that gave no trace, and forgets an earlier failure of each of the others. */
export async function noteFiles(context: Context, files: (UnreadFile | { name: string })[]): Promise<void> {
  const { db, workspaceId } = context;
  const { figuresOnly } = await textRuleOf(context);
  const errorOf = ({ status, error }: UnreadFile) => (figuresOnly && status === "failed" ? UNQUOTED_ERROR : error);
  const latest = [...new Map(files.map((file) => [keyOf(file.name), file]))];
  for (const batch of batchesOf(latest, ROWS_AT_ONCE)) {
    const read = batch.flatMap(([key, file]) => ("error" in file ? [] : key));
    const rows = batch.flatMap(([key, file]) =>
      "error" in file ? { ...file, error: errorOf(file), name: maskSecrets(file.name).text, workspaceId, key } : [],
    );
    await db.delete(unreadFiles).where(and(eq(unreadFiles.workspaceId, workspaceId), inArray(unreadFiles.key, read)));
    if (rows.length === 0) continue;
    await db
      .insert(unreadFiles)
      .values(rows)
      .onConflictDoUpdate({
        target: [unreadFiles.workspaceId, unreadFiles.key],
        set: { status: sql`excluded.status`, error: sql`excluded.error`, createdAt: sql`now()` },
      });
  }
}

export async function countUnread(context: Context): Promise<UnreadCounts> {
  const rows = await own(context, unreadFiles)
    .select({ status: unreadFiles.status, files: count() })
    .groupBy(unreadFiles.status);
  return { failed: 0, skipped: 0, ...Object.fromEntries(rows.map(({ status, files }) => [status, files])) };
}

export type UnreadList = Awaited<ReturnType<typeof listUnreadFiles>>;

/** The failed ones come first. */
export const listUnreadFiles = defineService({
  role: "viewer",
  async run(context) {
    const { key, name, status, error } = unreadFiles;
    const files = await own(context, unreadFiles)
      .select({ key, name, status, error })
      .orderBy(status, desc(unreadFiles.createdAt), name)
      .limit(MOST_LISTED);
    return { files, counts: await countUnread(context) };
  },
});

export const forgetUnreadFiles = defineService({
  role: "member",
  run: async (context) => void (await own(context, unreadFiles).delete()),
});
