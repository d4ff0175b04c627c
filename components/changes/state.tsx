import { workOutAgain } from "@/app/(app)/plan/actions";
import { MemberButton } from "@/components/shell/can";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import type { Verdict } from "@/lib/engine/plan/changes/shape";
import { VERDICT_NAMES } from "@/lib/engine/plan/changes/words";
import { formatDay } from "@/lib/reports/review/period";
import type { Subject } from "@/lib/server/services/standing";

const TONES: Partial<Record<Verdict, "better" | "worse" | "accent" | "warn">> = {
  confirmed: "better",
  "costs-more": "worse",
  unclear: "accent",
  "not-adopted": "warn",
};

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  return <Badge tone={TONES[verdict]}>{VERDICT_NAMES[verdict]}</Badge>;
}

export const describeScope = ({ agent, day, audience = [] }: { agent: string; day: string; audience?: string[] }) =>
  [agent, ...audience, `from ${formatDay(day)}`].join(" · ");

export function Failure({ subject, error }: { subject: Subject; error: string | null }) {
  const retry = (
    <MemberButton size="sm" action={workOutAgain.bind(null, { subject })}>
      Try again
    </MemberButton>
  );
  return (
    error && (
      <Notice tone="error" action={retry}>
        {subject === "plan" ? "The plan" : "The savings"} could not be brought up to date. {error}
      </Notice>
    )
  );
}
