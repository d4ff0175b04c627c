"use client";
import { useState } from "react";
import { useRouter } from "@/components/ui/navigation";
import { toggled } from "@/components/ui/toggled";
import { formatPercent, formatTokens, formatUsd } from "@/lib/engine/format";
import type { SeriesPoint } from "@/lib/engine/replay/series";
import { Swatch } from "./legend";
import { LinePanels, type Panel } from "./line-panels";
import { formatUsdTick } from "./theme";

export interface ChartStrategy {
  name: string;
  color: string;
  /** It is off until the reader turns it on. */
  hidden?: boolean;
}

interface SideBySideProps {
  series: SeriesPoint[];
  strategies: ChartStrategy[];
  /** What the third chart shows. */
  quality: { title: string; unit: string; empty: string };
  promptUnit?: string;
  /** A click opens this address with the step added. */
  stepHref?: string;
}

const PERCENT = { format: (share: number) => formatPercent(share, 1), tick: (share: number) => formatPercent(share) };
const SPEND_IN_DOLLARS = { measure: "spendUsd", unit: "US dollars", format: formatUsd, tick: formatUsdTick } as const;
const SPEND_IN_SHARES = { measure: "spendShare", unit: "share of the baseline", ...PERCENT } as const;

/** Prompt growth, spend and quality on one cursor. A click on the legend hides a strategy, and the axes follow. */
export function SideBySide(props: SideBySideProps) {
  const { series, strategies, quality, promptUnit = "mean tokens per call", stepHref } = props;
  const router = useRouter();
  const [hidden, setHidden] = useState(strategies.flatMap((strategy, index) => (strategy.hidden ? index : [])));
  const lines = strategies.flatMap((strategy, index) => (hidden.includes(index) ? [] : { ...strategy, index }));
  const { measure, ...spend } = series[0]?.spendShare ? SPEND_IN_SHARES : SPEND_IN_DOLLARS;
  const of = (key: Exclude<keyof SeriesPoint, "step">) => series.map((point) => point[key]);
  const panels: Panel[] = [
    { title: "Prompt growth", unit: promptUnit, empty: "No calls.", format: formatTokens, values: of("prompt") },
    { title: "Cumulative spend", empty: "No price is known for this model.", ...spend, values: of(measure) },
    { ...quality, ...PERCENT, isShare: true, values: of("quality") },
  ];
  return (
    <LinePanels
      {...{ panels, lines }}
      x={{ places: series.map(({ step }) => step + 1), label: "Step", name: (step) => `Step ${step}` }}
      suffix=" by step"
      onOpen={stepHref ? (step) => router.push(`${stepHref}&step=${step}`) : undefined}
    >
      <fieldset aria-label="Strategies shown" className="flex min-w-0 flex-wrap gap-x-1 border-t px-2.5 py-2">
        {strategies.map(({ name, color }, index) => (
          <button
            key={color + name}
            type="button"
            aria-pressed={!hidden.includes(index)}
            className="flex min-h-7 items-center gap-1.5 rounded px-1.5 text-left text-muted text-xs line-through hover:bg-subtle aria-pressed:text-ink aria-pressed:no-underline"
            onClick={() => setHidden(toggled(hidden, index))}
          >
            <Swatch color={hidden.includes(index) ? "var(--color-line-strong)" : color} />
            {name}
          </button>
        ))}
      </fieldset>
    </LinePanels>
  );
}
