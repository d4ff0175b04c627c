import { Can } from "@/components/shell/can";
import { Anchor, Link } from "@/components/ui/navigation";
import type { Advice } from "@/lib/engine/plan/advice";
import { savingShare } from "@/lib/engine/plan/claim";
import { formatShares } from "@/lib/engine/plan/words";

interface VerdictLinksProps {
  advice: Advice;
  /** The form, filled in from this comparison. */
  again: string;
  charted: string[];
}

/** What to do next. */
export function VerdictLinks({ advice: { winner, ownChanges, needsMeasuredRun }, again, charted }: VerdictLinksProps) {
  const [own] = ownChanges;
  return (
    <p className="mt-4 flex flex-wrap gap-x-5 gap-y-1.5 text-[13px] empty:hidden print:hidden">
      {(own?.best || winner) && (
        <Anchor href="#apply" className="link">
          {own?.best
            ? `With no code, ${own.agent} can save ${formatShares(savingShare(own.best.claim))} today`
            : "How to apply it"}
        </Anchor>
      )}
      <Can atLeast="member">
        {winner && !charted.includes(winner.spec) && (
          <Link href={`${again}&${new URLSearchParams({ spec: winner.spec })}`} className="link">
            Chart this setting
          </Link>
        )}
        {needsMeasuredRun && (
          <Link href={`${again}&${new URLSearchParams({ spec: needsMeasuredRun.spec })}#writer`} className="link">
            Have a model write its text
          </Link>
        )}
        <Link href={again} className="link">
          Get a plan for these traces
        </Link>
      </Can>
    </p>
  );
}
