import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/navigation";
import { formatUsd } from "@/lib/engine/format";
import { sum } from "@/lib/engine/stats/basics";
import { formatUsdTick, ticksUpTo } from "./theme";
import { TooltipCard } from "./tooltip-card";

export interface Bar {
  /** Names it in full, and differs from every other bar's. */
  title: string;
  /** Its place on the axis, in a word or two. */
  tick: string;
  /** From the bottom up. */
  parts: { label: string; usd: number; color: string }[];
  note?: string;
  /** The keyboard passes over bars, of which there can be a hundred, so offer another way there too. */
  href?: string;
  isMarked?: boolean;
  isChosen?: boolean;
}

/** The dot over a marked bar. */
export const MARK = "size-1.5 shrink-0 rounded-full bg-ink";

const MOST_TICKS = 8;

const totalOf = ({ parts }: Bar) => sum(parts.map(({ usd }) => usd));

function Column({ bar, topUsd, tipSide }: { bar: Bar; topUsd: number; tipSide: string }) {
  const total = totalOf(bar);
  const parts = bar.parts.filter(({ usd }) => usd > 0);
  const title = total > 0 ? `${bar.title}: ${formatUsd(total)}` : bar.title;
  return (
    <>
      {bar.isMarked && <span className={cn(MARK, "mb-1")} />}
      {total > 0 && (
        <div
          className="flex min-h-px w-3/4 max-w-14 shrink-0 flex-col-reverse overflow-hidden rounded-t-xs"
          style={{ height: `${(100 * total) / topUsd}%` }}
        >
          {parts.map(({ label, usd, color }) => (
            <div key={`${label} ${color}`} style={{ height: `${(100 * usd) / total}%`, background: color }} />
          ))}
        </div>
      )}
      {bar.href ? (
        <Link href={bar.href} prefetch={false} tabIndex={-1} aria-label={title} className="absolute inset-0" />
      ) : (
        total > 0 && <span className="sr-only">{title}</span>
      )}
      <div
        className={cn("pointer-events-none absolute top-0 z-10 hidden w-max text-ink sm:group-hover:block", tipSide)}
      >
        <TooltipCard
          title={title}
          rows={parts.toReversed().map(({ usd, ...part }) => ({ ...part, value: formatUsd(usd) }))}
          footer={bar.note}
        />
      </div>
    </>
  );
}

/** Dollars over time, laid out by CSS alone, so that they take the paper's width in print. Some bar must be above zero. */
export function Bars({ label, bars, legend }: { label: string; bars: Bar[]; legend?: ReactNode }) {
  const ticks = ticksUpTo(Math.max(...bars.map(totalOf)), 6);
  const topUsd = ticks.at(-1) ?? 0;
  const tickEvery = Math.ceil(bars.length / MOST_TICKS);
  return (
    <Card className="[print-color-adjust:exact]">
      <figure aria-label={label} className="relative mt-6 mr-6 mb-9 ml-14 flex h-48 text-[11px] text-muted print:h-32">
        {ticks.map((tick) => (
          <div key={tick} className="absolute inset-x-0 border-t" style={{ bottom: `${(100 * tick) / topUsd}%` }}>
            <span className="absolute right-full mr-2 -translate-y-1/2">{formatUsdTick(tick)}</span>
          </div>
        ))}
        {bars.map((bar, index) => (
          <div
            key={bar.title}
            className={cn(
              "group relative flex min-w-0 flex-1 flex-col items-center justify-end hover:bg-line/50",
              bar.isChosen && "bg-line/50",
            )}
          >
            <Column
              bar={bar}
              topUsd={topUsd}
              tipSide={index < bars.length / 2 ? "left-full ml-1" : "right-full mr-1"}
            />
            {index % tickEvery === 0 && (
              <span
                className={cn(
                  "pointer-events-none absolute top-full mt-2 whitespace-nowrap",
                  index % (2 * tickEvery) > 0 && "max-sm:hidden",
                )}
              >
                {bar.tick}
              </span>
            )}
          </div>
        ))}
      </figure>
      {legend && <div className="border-t px-4 py-2.5">{legend}</div>}
    </Card>
  );
}
