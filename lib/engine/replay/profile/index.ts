import { APART_KINDS, type ApartKind, chargesOf } from "@/lib/engine/billing/charges";
import type { PriceBook } from "@/lib/engine/billing/price-book";
import { spendOf } from "@/lib/engine/billing/spend";
import { summarizeTrace, type TraceSummary } from "@/lib/engine/billing/summary";
import { entryOf, groupBy } from "@/lib/engine/lists";
import { sum, sumFields, sumOf } from "@/lib/engine/stats/basics";
import type { Thread, Trace } from "@/lib/engine/trace/types";
import { sumWhole } from "@/lib/engine/trace/usage";
import { loggedCalls } from "../logged-writers";
import { type BlockPreview, noParts, type Part, partOf, previewOf } from "./blocks";
import type { Account } from "./ledger";
import type { MissCause } from "./miss-causes";
import { rankSteps, type StepCost, type StepOrder } from "./steps";
import { type Basis, type CallProfile, profileThread, type Unlogged } from "./thread";

const MOST_POINTS = 500;
const LARGEST_BLOCKS = 10;
const COSTLIEST_STEPS = 5;
const EDGE_CALLS = 10;
const ROUNDING_USD = 1e-6;
const BY_COST: StepOrder = { sort: "cost", order: "desc" };

/** Calls that are no part of the recorded bill. */
export interface CallsApart {
  calls: number;
  input: number;
  costUsd: number | null;
}

/** Where a trace's cost went. Every amount is in `unit`, and the prompts' parts, the output and the rest add up to `amount`. */
export interface TraceProfile extends Basis {
  summary: TraceSummary;
  amount: number;
  /** For prompt tokens that an earlier call had already sent. */
  rereadAmount: number;
  amountByPart: Record<Part, number>;
  output: { reasoningAmount: number; otherAmount: number };
  /** Calls whose prompt the log lacks, and what calls cost above their tokens' ordinary rates. */
  rest: Record<ApartKind | "fees", number>;
  /** The mean prompt of the first thread's first and last calls. */
  growth: { calls: number; startTokens: number; endTokens: number };
  /** The largest prompt, which is estimated if its call has no usage. */
  peak: { tokens: number; estimated: boolean };
  misses: { cause: MissCause; calls: number; tokens: number; extraAmount: number }[];
  /** What each tool's calls and results cost in the prompts that held them. */
  tools: { tool: string; uses: number; tokens: number; amount: number }[];
  threads: (Pick<Thread, "role" | "name"> & { calls: number; input: number; amount: number })[];
  largest: (BlockPreview & { thread: number; firstStep: number; tokens: number; calls: number; amount: number })[];
  costliest: StepCost[];
  apart: Record<Unlogged["kind"], CallsApart>;
  /** One thread's calls, thinned out if there are many. */
  chart: { thread: number; points: CallProfile[] };
}

/** Keeps both ends, and from each stretch between them the call most worth seeing. */
function downsample(calls: CallProfile[]): CallProfile[] {
  if (calls.length <= MOST_POINTS) return calls;
  const rank = ({ event, miss }: CallProfile) => (event === "compaction" ? 3 : event ? 2 : Number(miss !== null));
  const inner = calls.slice(1, -1);
  const size = Math.ceil(inner.length / (MOST_POINTS - 2));
  const picked = Array.from({ length: Math.ceil(inner.length / size) }, (_, index) =>
    inner
      .slice(index * size, (index + 1) * size)
      .reduce((a, b) => ((rank(b) - rank(a) || b.input - a.input) > 0 ? b : a)),
  );
  return [...calls.slice(0, 1), ...picked, ...calls.slice(-1)];
}

function growthOf(calls: CallProfile[]): TraceProfile["growth"] {
  const count = Math.max(1, Math.min(EDGE_CALLS, Math.floor(calls.length / 4)));
  const mean = (edge: CallProfile[]) => sumOf(edge, ({ input }) => input) / count;
  return { calls: count, startTokens: mean(calls.slice(0, count)), endTokens: mean(calls.slice(-count)) };
}

function missesByCause(calls: CallProfile[]): TraceProfile["misses"] {
  const misses = calls.flatMap(({ miss }) => miss ?? []);
  return [...groupBy(misses, ({ cause }) => cause)]
    .map(([cause, alike]) => ({ cause, calls: alike.length, ...sumFields(alike, "tokens", "extraAmount") }))
    .sort((a, b) => b.extraAmount - a.extraAmount || b.tokens - a.tokens);
}

function byTool(accounts: Account[]): TraceProfile["tools"] {
  const tools = new Map<string, TraceProfile["tools"][number]>();
  for (const { block, amount } of accounts) {
    const { tool } = block;
    if (tool === undefined) continue;
    const row = entryOf(tools, tool, () => ({ tool, uses: 0, tokens: 0, amount: 0 }));
    row.uses += Number(block.kind === "tool-call");
    row.tokens += block.tokens;
    row.amount += amount;
  }
  return [...tools.values()].sort((a, b) => b.amount - a.amount);
}

function setApart(calls: Pick<Unlogged, "input" | "costUsd">[]): CallsApart {
  return { calls: calls.length, ...sumFields(calls, "input"), costUsd: sumWhole(calls.map(({ costUsd }) => costUsd)) };
}

function basisOf(trace: Trace, prices: PriceBook): Basis {
  const calls = trace.threads.length > 0 ? trace.threads.flatMap((thread) => thread.calls) : chargesOf(trace);
  const recorded = calls.filter(({ usage }) => usage);
  const priced = (recorded.length > 0 ? recorded : calls).every(({ model, at }) => prices.ratesAt(model, at));
  return { unit: priced ? "usd" : "tokens", evidence: recorded.length > 0 ? "recorded" : "estimated" };
}

function restOf(trace: Trace, prices: PriceBook, { unit, evidence }: Basis, stepsAmount: number): TraceProfile["rest"] {
  const charges = chargesOf(trace);
  const { apart } = spendOf(
    charges.filter(({ place }) => !place),
    prices,
  );
  const amounts = APART_KINDS.map((kind) => [kind, unit === "usd" ? apart[kind].usd : apart[kind].tokens]);
  const steps = charges.filter(({ place, calls }) => place && calls === 1);
  const fees = unit === "usd" && evidence === "recorded" ? (spendOf(steps, prices).costUsd ?? 0) - stepsAmount : 0;
  return { ...Object.fromEntries(amounts), fees: fees > ROUNDING_USD ? fees : 0 };
}

export function profileTrace(trace: Trace, prices: PriceBook, chartThread = 0): TraceProfile {
  const basis = basisOf(trace, prices);
  const threads = trace.threads.map((thread) => ({ ...thread, ...profileThread(thread, prices, basis) }));
  const calls = threads.flatMap((thread) => thread.calls);
  const accounts = threads.flatMap(({ accounts }, thread) => accounts.map((account) => ({ ...account, thread })));
  const { links, unreplayed } = loggedCalls(trace);
  const logged = new Set([...links, ...unreplayed].map(({ host }) => host && `${host.thread} ${host.step}`));
  const unlogged = threads.flatMap(({ unlogged }, thread) =>
    unlogged.filter(({ kind, step }) => kind !== "compaction" || !logged.has(`${thread} ${step}`)),
  );
  const summary = summarizeTrace(trace, prices);
  const stepsAmount = sumOf(calls, (call) => call.amount);
  const rest = restOf(trace, prices, basis, stepsAmount);

  const amountByPart = noParts();
  for (const { block, amount } of accounts) amountByPart[partOf(block)] += amount;
  const reasoningAmount = sumOf(calls, (call) => call.reasoningAmount);
  const peak = calls.reduce<Pick<CallProfile, "input" | "estimated">>((a, b) => (b.input > a.input ? b : a), {
    input: 0,
    estimated: false,
  });
  const steps = rankSteps(threads, BY_COST);
  const charted = threads[chartThread] ? chartThread : 0;
  return {
    ...basis,
    summary,
    rest,
    amount: stepsAmount + sum(Object.values(rest)),
    rereadAmount: sumOf(calls, (call) => call.rereadAmount),
    amountByPart,
    output: { reasoningAmount, otherAmount: sumOf(calls, (call) => call.outputAmount - call.reasoningAmount) },
    growth: growthOf(threads[0]?.calls ?? []),
    peak: { tokens: peak.input, estimated: peak.estimated },
    misses: missesByCause(calls),
    tools: byTool(accounts),
    threads: threads.map(({ role, name, calls }) => ({
      role,
      name,
      calls: calls.filter((call) => !call.copied).length,
      input: sumOf(calls, (call) =>
        call.copied || (call.estimated && basis.evidence === "recorded") ? 0 : call.input,
      ),
      amount: sumOf(calls, (call) => call.amount),
    })),
    largest: accounts
      .filter(({ amount }) => amount > 0)
      .sort((a, b) => b.amount - a.amount)
      .slice(0, LARGEST_BLOCKS)
      .map(({ block, ...account }) => ({ ...previewOf(block), tokens: block.tokens, ...account })),
    costliest: steps.ranked
      .slice(0, COSTLIEST_STEPS)
      .filter(({ key }) => key)
      .map(steps.describe),
    apart: {
      call: setApart(unlogged.filter(({ kind }) => kind === "call")),
      compaction: setApart(unlogged.filter(({ kind }) => kind === "compaction")),
    },
    chart: { thread: charted, points: downsample(threads[charted]?.calls ?? []) },
  };
}

export type StepList = ReturnType<typeof listSteps>;

/** One page of the steps of all threads. A page past the end is the last one. */
export function listSteps(trace: Trace, prices: PriceBook, query: StepOrder & { page: number; size: number }) {
  const basis = basisOf(trace, prices);
  const threads = trace.threads.map((thread) => profileThread(thread, prices, basis));
  const { ranked, describe } = rankSteps(threads, query);
  const amounts = ranked.flatMap(({ call }) => (call.counts ? call.amount : [])).sort((a, b) => b - a);
  const tenth = Math.ceil(amounts.length / 10);
  const start = (Math.min(query.page, Math.ceil(ranked.length / query.size)) - 1) * query.size;
  return {
    ...basis,
    threads: trace.threads.map(({ role, name }) => ({ role, name })),
    total: ranked.length,
    billed: amounts.length,
    amount: sum(amounts),
    /** What the trace cost beside its steps. */
    rest: sum(Object.values(restOf(trace, prices, basis, sum(amounts)))),
    /** The most expensive tenth of them. */
    top: { steps: tenth, amount: sum(amounts.slice(0, tenth)) },
    steps: ranked.slice(start, start + query.size).map(describe),
  };
}
