import { and, eq, like, sql } from "drizzle-orm";
import {
  conversationBlocks as blocks,
  conversationCalls as calls,
  conversations,
  experiments,
} from "@/db/schema/experiments";
import { traces } from "@/db/schema/traces";
import { writtenTexts } from "@/db/schema/written";
import type { Db } from "@/db/types";
import { withRecall } from "@/lib/engine/strategies/spec";
import { MARKS } from "@/lib/gateway/marks";
import { unchangedArm } from "@/lib/gateway/stages";
import type { StoredTrace } from "@/lib/server/tasks/import-upload";
import { keepFinalTotals } from "../experiments/totals";
import { own } from "../own";
import { inTurn, type Turn } from "../prices/change";
import { loadPriceSettings, workspacePricing } from "../prices/pricing";
import { byId, type Context, defineService } from "../service";
import { addTrace, addVersion, dropUnusedVersions } from "../traces/settle";
import { textsOf } from "../written/store";
import { enqueueBuild } from "./schedule";
import { EXCHANGE } from "./writer";

/** A call that has not ended within the hour belongs to a process that died. */
async function progressOf(db: Db, id: string) {
  const hasEnded = sql`(${calls.answer} is not null or ${calls.status} = 'failed')`;
  const isUnderWay = sql`not ${hasEnded} and ${calls.createdAt} > now() - interval '1 hour'`;
  const count = (where: typeof hasEnded) => db.$count(calls, and(eq(calls.conversationId, id), where));
  // In this order, a call that ends in between is counted twice and not missed.
  return { underWay: await count(isUnderWay), ended: await count(hasEnded) };
}

async function build(context: Context, { id, experimentId, arm, taskId, stage }: typeof conversations.$inferSelect) {
  const experiment = await own(context, experiments).find(experimentId);
  if (!experiment) return null;
  const { thread, status, answer, flags } = calls;
  const { key, json, secrets } = blocks;
  const isControl = stage !== "off" && arm === unchangedArm(experiment.arms);
  const exchanges = await textsOf(context, id, like(writtenTexts.key, `${EXCHANGE}%`));
  return context.threads.run("buildConversation", {
    ...{ id, taskId, experimentId, experiment: experiment.name, arm: experiment.arms[arm]?.name ?? "" },
    calls: await own(context, calls)
      .select({ thread, status, answer, flags }, eq(calls.conversationId, id))
      .orderBy(calls.position),
    blocks: await own(context, blocks).select({ key, json, secrets }, eq(blocks.conversationId, id)),
    writer: { model: experiment.writer?.model ?? "", exchanges: exchanges.map(({ json }) => JSON.parse(json)) },
    pricing: await workspacePricing(context),
    specs: isControl ? experiment.arms.flatMap(({ spec }, other) => (other === arm ? [] : withRecall(spec))) : [],
  });
}

/** A later version leaves alone the tags that people may have changed meanwhile, but says how it went. */
async function store(turn: Turn, id: string | null, built: StoredTrace): Promise<string> {
  if (!id) return addTrace(turn, built, { priceRevision: turn.priceRevision });
  const marks = Object.entries(built.row.tags).filter(([name]) => MARKS.includes(name));
  const tags = sql`(${traces.tags} - 'ended') || ${JSON.stringify(Object.fromEntries(marks))}::text::jsonb`;
  await own(turn, traces).update(id, { tags });
  await addVersion(turn, id, built);
  await dropUnusedVersions(turn);
  return id;
}

/** Makes a conversation's trace from its calls so far, and runs again for as long as more are under way. */
export const buildTrace = defineService({
  role: "member",
  input: byId,
  async run(context, { id }): Promise<void> {
    const before = await own(context, conversations).find(id);
    if (!before) return;
    const { revision } = await loadPriceSettings(context);
    const { ended } = await progressOf(context.db, id);
    const built = ended > before.builtCalls ? await build(context, before) : null;

    await inTurn(context, async (turn) => {
      const tx = turn.db;
      const [now] = await tx.select().from(conversations).where(eq(conversations.id, id)).for("no key update");
      if (!now) return;
      // If a price changed meanwhile, the trace is built again.
      const isCurrent = revision === turn.priceRevision && ended > now.builtCalls;
      const traceId = built && isCurrent ? await store(turn, now.traceId, built) : now.traceId;
      const builtCalls = isCurrent ? ended : now.builtCalls;
      const progress = await progressOf(tx, id);
      const building = progress.underWay > 0 || progress.ended > builtCalls;
      const signs = built && isCurrent ? built.signs : now.signs;
      await tx.update(conversations).set({ traceId, builtCalls, building, signs }).where(eq(conversations.id, id));
      if (building) await enqueueBuild(tx, context, now);
    });
    await keepFinalTotals(context);
  },
});

/** Lets the next call start another build. */
export const failBuild = defineService({
  role: "member",
  input: byId,
  async run(context, { id }): Promise<void> {
    await own(context, conversations).update(id, { building: false });
    await keepFinalTotals(context);
  },
});
