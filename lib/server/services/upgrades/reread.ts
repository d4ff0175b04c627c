import { randomUUID } from "node:crypto";
import { and, eq, inArray, lt } from "drizzle-orm";
import { sourceFiles, traceCalls, traceLogs, traces } from "@/db/schema/traces";
import { place } from "@/lib/engine/trace/place";
import { REVISION } from "@/lib/engine/trace/revision";
import type { StoredTrace } from "@/lib/server/tasks/import-upload";
import type { Reread } from "@/lib/server/tasks/reread";
import { found } from "../error";
import { own } from "../own";
import { inTurn, type Turn } from "../prices/change";
import { revisedPricing } from "../prices/pricing";
import type { Context } from "../service";
import { contentOf, wholeContent, withPieces } from "../traces/pieces";
import { settle, withRelatives } from "../traces/settle";
import { addTags, dropLog, dropUnusedFile, indexCalls, insertLog, tracesOfFamily } from "../traces/store-log";
import { mergeTraces } from "./merge";

const isOutdated = lt(traceLogs.revision, REVISION);

function oldLogs(context: Context, { id, fileId }: { id: string; fileId: string | null }) {
  const { traceId, family, tagNames, trialKey } = traceLogs;
  const isOfIt = fileId ? eq(traceLogs.fileId, fileId) : eq(traceLogs.id, id);
  return own(context, traceLogs)
    .select({ id: traceLogs.id, traceId, family, tagNames, trialKey }, isOutdated, isOfIt)
    .orderBy(traceLogs.id);
}

type OldLog = Awaited<ReturnType<typeof oldLogs>>[number];

/** Reads a trace's logs again, a file at a time. The main one is first, so it keeps the trace if they part. */
export async function rereadLogs(context: Context, traceId: string, signal: AbortSignal): Promise<void> {
  const { db, threads } = context;
  const trace = await own(context, traces).find(traceId);
  const due = await own(context, traceLogs)
    .select({ id: traceLogs.id, fileId: traceLogs.fileId }, eq(traceLogs.traceId, traceId), isOutdated)
    .orderBy(traceLogs.member);
  for (const source of due) {
    const { fileId } = source;
    const logs = [];
    for (const log of await oldLogs(context, source)) {
      const content = await contentOf(context, traceLogs, log.id);
      if (content) logs.push({ ...log, content });
    }
    if (logs.length === 0) continue;
    const [kept] = fileId ? await db.select().from(sourceFiles).where(eq(sourceFiles.id, fileId)) : [];
    const file = kept ? { name: kept.name, bytes: await wholeContent(db, kept.content) } : null;
    const { priceRevision, pricing } = await revisedPricing(context, trace);
    const reread = await threads.run("rereadFile", { file, logs, pricing }, { signal });

    const ids = logs.map(({ id }) => id).join();
    await withPieces(context, reread, (stored) =>
      inTurn(context, async (turn) => {
        // An upload, a deletion or another worker may have come first.
        const old = await oldLogs(turn, source);
        if (old.map(({ id }) => id).join() !== ids) return;
        await replaceLogs(turn, old, stored, { fileId, isPriced: priceRevision === turn.priceRevision });
      }),
    );
  }
}

async function replaceLogs(
  turn: Turn,
  old: OldLog[],
  { content, logs }: Reread,
  { fileId, isPriced }: { fileId: string | null; isPriced: boolean },
): Promise<void> {
  const { db } = turn;
  const homes = [...new Set(old.map((log) => log.traceId))];
  const formerRelatives = await withRelatives(turn, homes);
  const byId = new Map(old.map((log) => [log.id, log]));
  await db.delete(traceLogs).where(inArray(traceLogs.id, [...byId.keys()]));

  const alone = new Map<string, StoredTrace>();
  const wentTo = new Map<string, string>();
  const targets = new Set<string>();
  for (const log of logs) {
    const origins = log.from.flatMap((id) => byId.get(id) ?? []);
    const { traceId, logId } = await placeLog(turn, log, found(origins, "log"), fileId);
    if (logId && isPriced) alone.set(logId, log);
    for (const origin of origins) wentTo.set(origin.traceId, traceId);
    targets.add(traceId);
  }
  if (fileId) {
    await db.update(sourceFiles).set({ content, revision: REVISION }).where(eq(sourceFiles.id, fileId));
    await dropUnusedFile(turn, fileId);
  }

  const survivors = new Map<string, string>();
  for (const [home, target] of wentTo) {
    if ((await db.$count(traceLogs, eq(traceLogs.traceId, home))) > 0) continue;
    survivors.set(target, await mergeTraces(turn, home, survivors.get(target) ?? target));
  }
  const changed = [...new Set([...homes, ...targets])];
  await db.delete(traceCalls).where(inArray(traceCalls.traceId, changed));
  await indexCalls(turn, inArray(traceLogs.traceId, changed));

  // A trace gets its new version once, when the last of its logs has been read.
  const affected = new Set([...formerRelatives, ...(await withRelatives(turn, changed))]);
  const waiting = and(inArray(traceLogs.traceId, [...affected]), isOutdated);
  for (const { id } of await db.select({ id: traceLogs.traceId }).from(traceLogs).where(waiting)) affected.delete(id);
  await settle(turn, [...affected], { alone });
}

/** Outlines of different revisions cannot be compared, so a log is placed among those that are up to date. */
async function placeLog(turn: Turn, log: Reread["logs"][number], origin: OldLog, fileId: string | null) {
  const isCurrent = eq(traceLogs.revision, REVISION);
  const family = await tracesOfFamily(turn, log.outline.family, isCurrent);
  const isHome = (logs: (typeof family)[number]) => Number(logs[0]?.traceId === origin.traceId);
  const placement = place(
    family.toSorted((a, b) => isHome(b) - isHome(a)),
    log.outline,
  );
  if (placement.kind === "duplicate") return { traceId: placement.log.traceId, logId: null };

  let traceId = placement.kind === "new" ? origin.traceId : placement.log.traceId;
  const isTaken = () => turn.db.$count(traceLogs, and(eq(traceLogs.traceId, traceId), isCurrent));
  if (placement.kind === "new" && (await isTaken()) > 0) traceId = await partFrom(turn, traceId);
  await addTags(turn, traceId, log.row.tags, origin.tagNames);
  const logId = await insertLog(turn, log, { traceId, fileId, trialKey: origin.trialKey });
  if (placement.kind === "replaces") await dropLog(turn, placement.log);
  return { traceId, logId };
}

/** A trace with all that people gave the one that it parts from. Its figures come when it is settled. */
async function partFrom(turn: Turn, traceId: string): Promise<string> {
  const loaded = await own(turn, traces).load(traceId, "trace");
  const { taskId: _, outcome: __, searchText: ___, personId: _person, repository: _repository, ...row } = loaded;
  return (await own(turn, traces).add({ ...row, id: randomUUID(), versionId: randomUUID() })).id;
}
