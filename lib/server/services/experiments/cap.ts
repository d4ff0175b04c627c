import { and, count, desc, eq, gt, isNotNull, min, sql } from "drizzle-orm";
import { conversationCalls as calls, experimentChanges } from "@/db/schema/experiments";
import { allowances } from "@/db/schema/written";
import type { Cap, CapMode } from "@/lib/engine/models/cap";
import { modeOf, outlookOf, RATE_WINDOW_MS } from "@/lib/gateway/outlook";
import { capChoice } from "@/lib/reports/experiment/kind";
import { ServiceError } from "../error";
import { own } from "../own";
import { workspacePricing } from "../prices/pricing";
import type { Scope } from "../service";
import { checkCap } from "../written/chosen-model";
import type { Experiment } from "./rows";

type CapChoice = Cap & { capMode?: CapMode };

export const capChange = {
  capMode: capChoice.capMode.describe("By default as it is, or `stop` where there was no cap."),
  maxUsd: capChoice.maxUsd.describe("The new cap in dollars."),
  maxTokens: capChoice.maxTokens.describe("The new cap in tokens."),
};

/** Refuses a cap that could not do what its mode says. */
export async function chooseCap(
  scope: Scope,
  { capMode = "stop", maxUsd, maxTokens }: CapChoice,
  { agent, writer }: Pick<Experiment, "agent" | "writer">,
): Promise<Cap & { capMode: CapMode }> {
  const hasAmount = (maxUsd ?? maxTokens) !== undefined;
  if (capMode === "none" && hasAmount) throw new ServiceError("invalid", "Without a cap there is no amount to give.");
  if (capMode === "warn" && !hasAmount) throw new ServiceError("invalid", "Give the amount at which to warn.");
  if (capMode === "warn" && maxTokens === undefined) checkCap({ maxUsd }, [agent], await workspacePricing(scope));
  if (capMode === "stop") checkCap({ maxUsd, maxTokens }, [agent, writer ?? agent], await workspacePricing(scope));
  return { capMode, maxUsd, maxTokens };
}

export const loadCapMode = async (scope: Scope, id: string) => modeOf(await own(scope, allowances).load(id, "cap"));

/** An amount that is not given stays as it is. It gives the whole new cap, or nothing if none was asked for. */
export async function changeCap(tx: Scope, experiment: Experiment, asked: CapChoice): Promise<CapChoice> {
  if ((asked.capMode ?? asked.maxUsd ?? asked.maxTokens) === undefined) return {};
  const old = await own(tx, allowances).load(experiment.id, "cap");
  const capMode = asked.capMode ?? (modeOf(old) === "warn" ? "warn" : "stop");
  const kept = (amount: number | null) => (capMode === "none" ? undefined : (amount ?? undefined));
  const amounts = { maxUsd: asked.maxUsd ?? kept(old.maxUsd), maxTokens: asked.maxTokens ?? kept(old.maxTokens) };
  const cap = await chooseCap(tx, { capMode, ...amounts }, experiment);
  const { maxUsd = null, maxTokens = null } = cap;
  await own(tx, allowances).update(experiment.id, { maxUsd, maxTokens, stops: capMode === "stop" });
  return cap;
}

export async function capOutlook(scope: Scope, id: string) {
  const now = new Date();
  const spending = await own(scope, allowances).load(id, "cap");
  const isRecent = and(eq(calls.experimentId, id), gt(calls.createdAt, new Date(+now - RATE_WINDOW_MS)));
  const [recent] = await own(scope, calls).select(
    { calls: count(), since: min(calls.createdAt) },
    isRecent,
    isNotNull(calls.answer),
  );
  const capChangedAt = sql`coalesce((select max(created_at) from ${experimentChanges}
    where experiment_id = ${id} and change ->> 'capMode' is not null), '-infinity')`;
  const [latest] = await own(scope, calls)
    .select({ flags: calls.flags }, eq(calls.experimentId, id), gt(calls.createdAt, capChangedAt))
    .orderBy(desc(calls.createdAt))
    .limit(1);
  const recentShare = Math.min(1, (recent?.calls ?? 0) / Math.max(1, spending.calls + spending.lostCalls));
  const isRefusing = latest?.flags.some(({ kind }) => kind === "over-cap") ?? false;
  return outlookOf(spending, { recentShare, since: recent?.since ?? null, isRefusing }, now);
}
