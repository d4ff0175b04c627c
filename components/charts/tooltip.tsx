import { Tooltip, type TooltipContentProps } from "recharts";
import { type Tip, TooltipCard } from "./tooltip-card";

const CURSOR = { stroke: "var(--color-muted)", strokeDasharray: "3 3" };

/** Follows the pointer along the bottom axis. */
export function CursorTooltip({ at }: { at(x: number): Tip | undefined }) {
  function content({ active, label }: TooltipContentProps) {
    const tip = active && at(Number(label));
    return tip && <TooltipCard {...tip} />;
  }
  return <Tooltip cursor={CURSOR} isAnimationActive={false} wrapperStyle={{ zIndex: 10 }} content={content} />;
}

/** Tells of the point of a scatter chart that is under the pointer. */
export function PointTooltip<Point>({ of }: { of(point: Point): Tip }) {
  const content = ({ payload }: TooltipContentProps) => payload?.[0] && <TooltipCard {...of(payload[0].payload)} />;
  return <Tooltip cursor={false} isAnimationActive={false} content={content} />;
}
