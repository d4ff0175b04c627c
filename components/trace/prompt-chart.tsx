"use client";

import { Area, AreaChart, ReferenceDot, ReferenceLine } from "recharts";
import { Axes } from "@/components/charts/axes";
import { Legend } from "@/components/charts/legend";
import { MARGIN, tickGap } from "@/components/charts/theme";
import { CursorTooltip } from "@/components/charts/tooltip";
import { useRouter } from "@/components/ui/navigation";
import { formatCount, formatTokens, formatUsd } from "@/lib/engine/format";
import { PARTS } from "@/lib/engine/replay/profile/blocks";
import { MISS_CAUSES } from "@/lib/engine/replay/profile/miss-causes";
import type { Basis, CallProfile } from "@/lib/engine/replay/profile/thread";
import { EVENT_NAMES, PART_LOOKS } from "./names";
import { stepHref } from "./step-href";

const MOST_LABELS = 6;
const MISS = { label: "Cache miss", shape: "size-1.5 rounded-full bg-ink" };
const EVENT = { label: "History changed", shape: "h-3 border-ink/60 border-l border-dashed" };

interface PromptChartProps extends Basis {
  traceId: string;
  thread: number;
  points: CallProfile[];
}

function roundSteps(last: number): number[] {
  const gap = Math.max(1, tickGap(last, 10));
  return Array.from({ length: Math.floor(last / gap) }, (_, index) => (index + 1) * gap);
}

function tipOf(call: CallProfile, { unit, evidence }: Basis) {
  const { step, input, tokensByPart, miss, event, estimated } = call;
  const rows = PARTS.filter((part) => tokensByPart[part] > 0)
    .map((part) => ({ ...PART_LOOKS[part], value: formatTokens(tokensByPart[part]) }))
    .reverse();
  const hasCost = unit === "usd" && (!estimated || evidence === "estimated");
  const notes = [
    event && `${EVENT_NAMES[event]}.`,
    miss && `Cache miss on ${formatTokens(miss.tokens)} tokens: ${MISS_CAUSES[miss.cause].label.toLowerCase()}.`,
    "Click to open.",
  ];
  return {
    title: `Step ${formatCount(step + 1)} · ${formatCount(input)} tokens${estimated ? ", estimated" : ""}`,
    rows: hasCost ? [...rows, { label: "Cost of the call", value: formatUsd(call.amount) }] : rows,
    footer: notes.filter(Boolean).join(" "),
  };
}

export function PromptChart({ traceId, thread, points, ...basis }: PromptChartProps) {
  const router = useRouter();
  const parts = PARTS.filter((part) => points.some(({ tokensByPart }) => tokensByPart[part] > 0));
  const data = points.map(({ step, tokensByPart }) => ({ number: step + 1, ...tokensByPart }));
  const events = points.filter(({ event }) => event);
  const misses = points.filter(({ miss }) => miss);
  const compactions = events.filter(({ event }) => event === "compaction");
  const labelled = [events, compactions].find(({ length }) => length <= MOST_LABELS) ?? [];
  const span = points.at(-1)?.step ?? 0;
  const isClear = (point: CallProfile) =>
    !labelled.some(({ step }) => step < point.step && point.step - step < span / 5);

  function open(index: unknown) {
    const point = index == null ? undefined : points[Number(index)];
    if (point) router.push(stepHref(`/traces/${traceId}/step`, { thread, step: point.step }));
  }

  return (
    <div className="grid gap-3 p-4">
      <AreaChart
        responsive
        aria-label="Prompt tokens at each step, stacked by kind of block"
        className="h-72 w-full min-w-0 sm:h-80 [&_svg]:cursor-pointer"
        data={data}
        margin={{ ...MARGIN, top: 20 }}
        onClick={({ activeTooltipIndex }) => open(activeTooltipIndex)}
      >
        <Axes
          label="Step"
          x={{ dataKey: "number", domain: ["dataMin", "dataMax"], ticks: roundSteps(span + 1) }}
          y={{ width: 44, tickFormatter: formatTokens }}
        />
        <CursorTooltip
          at={(number) => {
            const call = points.find(({ step }) => step + 1 === number);
            return call && tipOf(call, basis);
          }}
        />
        {parts.map((part) => (
          <Area
            key={part}
            dataKey={part}
            stackId="prompt"
            stroke="none"
            fill={PART_LOOKS[part].color}
            fillOpacity={0.85}
            activeDot={false}
            isAnimationActive={false}
          />
        ))}
        {events.map((point) => (
          <ReferenceLine
            key={point.step}
            x={point.step + 1}
            stroke="var(--color-ink)"
            strokeOpacity={0.5}
            strokeDasharray="3 3"
            label={
              point.event && labelled.includes(point) && isClear(point)
                ? { value: EVENT_NAMES[point.event], position: "top", fill: "var(--color-muted)", fontSize: 11 }
                : undefined
            }
          />
        ))}
        {misses.map(({ step, input }) => (
          <ReferenceDot
            key={step}
            x={step + 1}
            y={input}
            r={3.5}
            fill="var(--color-ink)"
            stroke="var(--color-surface)"
          />
        ))}
      </AreaChart>
      <Legend
        items={[...parts.map((part) => PART_LOOKS[part]), misses.length > 0 && MISS, events.length > 0 && EVENT]}
      />
    </div>
  );
}
