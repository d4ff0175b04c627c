import { once } from "node:events";
import pLimit from "p-limit";
import type { PriceBook } from "@/lib/billing/price-book";
import type { ModelClient, ModelReply } from "@/lib/models/types";
import { pruning } from "@/lib/pruning/prune";
import type { Scorer } from "@/lib/pruning/types";
import { parseSpec, prunesAny } from "@/lib/strategies/spec";
import { EPISODE_FORMAT } from "@/lib/trace/episode";
import { TRACE_VERSION, type Trace } from "@/lib/trace/types";
import { memoryStore } from "@/lib/writing/store";
import type { RunBilling } from "./billing";
import type { Setup, World } from "./environments/types";
import { type Episode, runEpisode } from "./episode";
import { Ledger, type Spend } from "./ledger";
import { type Arm, armsOf, type EpisodeKey, episodesOf, type RunPlan } from "./plan";
import { isReference } from "./prepare";
import type { RunStep } from "./step-log";

export type EpisodeResult = EpisodeKey & Omit<Episode, "threads"> & { taskId: string };

/** Keeps each reply as it is paid for. Worlds are deterministic, so an episode resumes by reading its replies again. */
export interface Journal {
  read(episode: EpisodeKey): Promise<ModelReply[]>;
  write(episode: EpisodeKey, position: number, reply: ModelReply, spend: Spend): Promise<void>;
}

export interface RunHost {
  setup: Setup;
  /** One for each of the plan's models. */
  agents: ModelClient[];
  writer: ModelClient | null;
  /** For strategies that prune. */
  scorer?: Scorer;
  prices: PriceBook;
  signal?: AbortSignal;
  /** For a run that can be resumed: its journal, what it has spent, and the episodes that need not be played again. */
  resume?: { journal: Journal; spent: Spend; ended: EpisodeKey[] };
  onStep?(episode: EpisodeKey, step: RunStep): void;
  /** The trace is null if the episode made no call. */
  onEpisode(result: EpisodeResult, trace: Trace | null): void | Promise<void>;
}

export type RunEnd = { status: "done" | "capped" | "stopped" } | { status: "failed"; error: string };

const CAP_REACHED = new Error("The spending cap was reached.");

function toTrace(
  { environment, models }: RunPlan,
  arm: Arm,
  { seed }: EpisodeKey,
  world: World,
  { threads, score, error }: Episode,
): Trace {
  const model = models[arm.model] ?? "";
  return {
    version: TRACE_VERSION,
    name: `${environment}-${arm.steps}-steps-seed-${seed}`,
    title: `${world.taskId}: ${parseSpec(arm.spec).label}`,
    format: EPISODE_FORMAT.id,
    ...{ sessionId: null, project: null, branch: null, taskId: world.taskId, outcome: score },
    tags: { environment, strategy: arm.effectiveSpec, model },
    threads,
    nestedCalls: [],
    warnings: [
      ...(isReference(model) ? ["Played by the rule-based agent, which is not a language model."] : []),
      ...(error ? [error] : []),
    ],
  };
}

/** Plays a plan's episodes, a few at a time. A cap, a signal or a dead connection stops them all, and each is reported. */
export async function executeRun(plan: RunPlan, host: RunHost): Promise<RunEnd> {
  const { setup, prices, resume } = host;
  const halt = new AbortController();
  const signal = AbortSignal.any([halt.signal, ...(host.signal ? [host.signal] : [])]);
  const stop = (reason: unknown): never => {
    halt.abort(reason);
    throw reason;
  };
  const ledger = new Ledger(plan, prices, () => stop(CAP_REACHED), resume?.spent);
  const billingOf = ({ model }: ModelClient): RunBilling => ({
    prices,
    priceAs: isReference(model) ? plan.priceAs : undefined,
  });
  const arms = armsOf(plan);

  async function play(key: EpisodeKey): Promise<void> {
    const arm = arms[key.arm];
    const agent = arm && host.agents[arm.model];
    if (!arm || !agent || signal.aborted) return;
    const writer = host.writer ?? agent;
    const paid = (await resume?.journal.read(key)) ?? [];
    let position = 0;
    // The rule-based agent is free and always answers alike, so it needs neither the cap nor the journal.
    const metered = (client: ModelClient): ModelClient =>
      isReference(client.model)
        ? client
        : {
            model: client.model,
            async call(request) {
              const earlier = paid[position++];
              if (earlier) return earlier;
              const { reply, spend } = await ledger
                .call(client, request)
                .catch((error) => (error?.scope === "request" ? Promise.reject(error) : stop(error)));
              await resume?.journal.write(key, position - 1, reply, spend);
              return reply;
            },
          };

    const world = await setup.open({ seed: key.seed, steps: arm.steps });
    const episode = await runEpisode({
      ...{
        world,
        signal,
        strategy: parseSpec(arm.effectiveSpec),
        nativeTools: plan.nativeTools,
        maxOutputTokens: plan.maxOutputTokens,
      },
      ...{
        agent: metered(agent),
        writer: metered(writer),
        // Each episode reads its own texts, so that its time is what an agent would wait.
        prune: host.scorer && pruning(host.scorer, memoryStore()),
        billing: billingOf(agent),
        writerBilling: billingOf(writer),
      },
      onStep: (step) => host.onStep?.(key, step),
    });
    const { threads, ...result } = episode;
    await host.onEpisode(
      { ...key, ...result, taskId: world.taskId },
      threads.length > 0 ? toTrace(plan, arm, key, world, episode) : null,
    );
  }

  const ended = new Set(resume?.ended.map(({ arm, seed }) => `${arm} ${seed}`));
  const pending = episodesOf(plan, setup.episodes).filter(({ arm, seed }) => !ended.has(`${arm} ${seed}`));
  // A model that cannot be had ends the run before anything is paid for, and its download is in no step's time.
  if (prunesAny(plan.specs) && !signal.aborted)
    await Promise.race([host.scorer?.score("").catch((error) => halt.abort(error)), once(signal, "abort")]);
  await pLimit(plan.concurrency).map(pending, (key) => play(key).catch((error) => halt.abort(error)));

  if (host.signal?.aborted) return { status: "stopped" };
  if (!halt.signal.aborted) return { status: "done" };
  const { reason } = halt.signal;
  return reason === CAP_REACHED
    ? { status: "capped" }
    : { status: "failed", error: reason instanceof Error ? reason.message : String(reason) };
}
