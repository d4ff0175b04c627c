import { formatPercent } from "@/lib/engine/format";
import { formatRange } from "@/lib/engine/range";
import { cn } from "./cn";

/** Below this, a relative change is noise and stays neutral. */
const VISIBLE_SHARE = 0.005;

export const TONES = { better: "text-better", worse: "text-worse" };

export type Tone = keyof typeof TONES | undefined;

interface ChangeProps {
  /** A relative change, or the two ends of its range. */
  of: number | null | readonly (number | null)[];
  className?: string;
}

/** A change in cost or tokens: green if all of its range is a fall, red if all of it is a rise. */
export function Change({ of, className }: ChangeProps) {
  const [low = null, high = low] = [of].flat();
  if (low === null || high === null) return <span className="text-muted">{formatPercent(null)}</span>;
  const tone =
    Math.max(low, high) < -VISIBLE_SHARE
      ? "text-better"
      : Math.min(low, high) > VISIBLE_SHARE
        ? "text-worse"
        : "text-muted";
  return <span className={cn("sm:whitespace-nowrap", tone, className)}>{formatRange({ low, high })}</span>;
}
