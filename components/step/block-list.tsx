import { ChevronsUpDown } from "lucide-react";
import { Swatch } from "@/components/charts/legend";
import { BlockLabel } from "@/components/trace/block-label";
import type { Place } from "@/components/trace/step-href";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { MaybeLink } from "@/components/ui/link";
import { formatCount, formatCountOf, formatTokens } from "@/lib/engine/format";
import type { StepView } from "@/lib/engine/replay/step-view";
import type { Fate } from "@/lib/engine/replay/step-view/align";
import type { Cell, Line } from "@/lib/engine/replay/step-view/outline";
import { sum } from "@/lib/engine/stats/basics";
import { FATE_LOOKS } from "./fates";
import { FullText } from "./full-text";
import { RevealedItem } from "./reveal";

type Linker = { hrefTo(place: Place): string };
type LineOf<Type> = Extract<Line, { type: Type }>;

const COLUMNS = "grid grid-cols-1 md:auto-cols-fr md:grid-flow-col md:grid-cols-none md:divide-x";
const ROW = "flex min-h-8 min-w-0 items-center gap-2 px-4";

function FateBadge({ fate, count }: { fate: Fate; count?: number }) {
  const { label, color } = FATE_LOOKS[fate];
  return (
    <span className="flex shrink-0 items-center gap-1.5 text-xs [&>span]:size-1.5 [&>span]:rounded-full">
      <Swatch color={color} />
      {count === undefined ? label : `${formatCount(count)} ${label.toLowerCase()}`}
    </span>
  );
}

function Tokens({ tokens }: { tokens: number }) {
  return <span className="ml-auto w-10 shrink-0 text-right text-muted text-xs">{formatTokens(tokens)}</span>;
}

function CellView({ cell, fate, hitLabel }: { cell: Cell | null; fate: Fate | null; hitLabel: string }) {
  return (
    <span className="block min-w-0">
      <span className={cn(ROW, !cell && !fate && "max-md:hidden", fate && fate !== "kept" && "max-md:pl-8")}>
        {cell && <BlockLabel block={cell} />}
        {cell?.standIn && <Badge tone="warn">Estimated</Badge>}
        {fate && fate !== "kept" && <FateBadge fate={fate} />}
        {cell && <Tokens tokens={cell.tokens} />}
      </span>
      {cell?.hitEndsHere && (
        <span className="flex items-center gap-2 px-4 pb-1.5 font-medium text-accent text-xs">
          <span className="flex-1 border-accent/60 border-t border-dashed" />
          <span>
            Cache hit ends <span className="md:sr-only">{hitLabel}</span>
          </span>
          <span className="flex-1 border-accent/60 border-t border-dashed" />
        </span>
      )}
    </span>
  );
}

function BlockLine({ line: { id, fate, cells }, hrefTo }: Linker & { line: LineOf<"block"> }) {
  const [baseline = null, strategy] = cells;
  const selected = cells.some((cell) => cell?.text !== undefined);
  const differs = baseline && strategy && fate !== "kept";
  const shown = baseline ?? strategy;
  return (
    <RevealedItem selected={selected} className={cn("scroll-my-16", selected && "bg-subtle")}>
      <MaybeLink
        href={hrefTo({ block: selected ? undefined : id })}
        scroll={false}
        aria-expanded={selected}
        // On a phone, a block that both prompts hold takes one row.
        className={cn(
          COLUMNS,
          "-outline-offset-2 hover:bg-subtle",
          fate === "kept" && "max-md:[&>:nth-child(2)>:first-child]:hidden",
        )}
      >
        <CellView cell={baseline} fate={null} hitLabel={strategy === undefined ? "" : "in the baseline"} />
        {strategy !== undefined && <CellView cell={strategy} fate={fate} hitLabel="under the strategy" />}
      </MaybeLink>
      {selected && shown && (
        <div className={cn(COLUMNS, "items-start md:divide-x-0")}>
          <FullText block={shown} />
          {differs && <FullText block={strategy} />}
        </div>
      )}
      {selected && strategy?.standIn && (
        <p className="px-4 pb-3 text-muted text-xs">
          This summary is estimated: excerpts take the place of what a model would write. It sets the size and the cost,
          and counts for no facts kept.
        </p>
      )}
    </RevealedItem>
  );
}

function FoldLine({ line: { step, lastStep, tokens, fates }, hrefTo }: Linker & { line: LineOf<"fold"> }) {
  const counts = Object.entries(fates) as [Fate, number][];
  const [baselineTokens = 0, strategyTokens] = tokens;
  return (
    <li className="border-t first:border-0">
      <MaybeLink
        href={hrefTo({ open: step, page: undefined })}
        scroll={false}
        className={cn(COLUMNS, "bg-canvas -outline-offset-2 hover:bg-subtle")}
      >
        <span className={cn(ROW, "md:min-h-10")}>
          <ChevronsUpDown className="-mx-0.5 size-3.5 text-muted" />
          <span className="font-medium">
            Steps {formatCount(step + 1)}–{formatCount(lastStep + 1)}
          </span>
          <span className="text-muted text-xs">{formatCountOf(sum(Object.values(fates)), "block")}</span>
          <Tokens tokens={baselineTokens} />
        </span>
        {strategyTokens !== undefined && (
          <span className={cn(ROW, "flex-wrap gap-x-3 gap-y-0 max-md:pl-8")}>
            {counts.map(([fate, count]) => (
              <FateBadge key={fate} fate={fate} count={count} />
            ))}
            <Tokens tokens={strategyTokens} />
          </span>
        )}
      </MaybeLink>
    </li>
  );
}

export function BlockList({ view, hrefTo }: Linker & { view: StepView }) {
  return (
    <Card className="overflow-clip text-[13px]">
      {view.sides.length > 1 && (
        <div className={cn(COLUMNS, "sticky top-0 z-10 border-b bg-surface max-md:hidden")}>
          {view.sides.map(({ label, detail, input }) => (
            <div key={label + detail} className={cn(ROW, "min-h-10")}>
              <span className="shrink-0 font-medium">{label}</span>
              <span className="truncate text-muted text-xs">{detail}</span>
              <Tokens tokens={input} />
            </div>
          ))}
        </div>
      )}
      <ol>
        {view.lines.map((line) => {
          if (line.type === "block") return <BlockLine key={line.id} line={line} hrefTo={hrefTo} />;
          if (line.type === "fold") return <FoldLine key={`fold ${line.step}`} line={line} hrefTo={hrefTo} />;
          return (
            <li key={`step ${line.step}`} className={cn(COLUMNS, "border-t text-muted text-xs first:border-0")}>
              <span className="px-4 pt-2">
                Step {formatCount(line.step + 1)}
                {line.step === view.step && " · new in this call"}
              </span>
              {view.sides.length > 1 && <span />}
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
