import { FACTS_KEPT, LIKELY } from "@/components/plan/terms";
import { Section } from "@/components/ui/card";
import { TextLink } from "@/components/ui/link";
import { Stats } from "@/components/ui/stat";
import { formatPercent } from "@/lib/engine/format";
import { formatAbout, formatDollars, formatShares } from "@/lib/engine/plan/words";
import type { Origin } from "@/lib/gateway/types";

export function Prediction({ title, agent, path, saving, retention }: Origin) {
  const { share, monthlyUsd, usd } = saving;
  const dollars = monthlyUsd ?? usd;
  return (
    <Section
      title={title}
      badge="Simulated"
      description={
        <>
          From <TextLink href={path}>{`the plan for ${agent}`}</TextLink>. The test shows whether this holds.
        </>
      }
    >
      <Stats
        figures={[
          {
            label: "Predicted saving",
            explanation: LIKELY,
            value: formatPercent(share.mid),
            hint: `likely ${formatShares(share)}`,
          },
          {
            label: monthlyUsd ? "A month, if everyone uses it" : "On the plan’s traces",
            value: dollars ? formatAbout(dollars.mid) : "unpriced",
            hint: dollars && `likely ${formatDollars(dollars)}`,
          },
          {
            label: "Facts kept",
            explanation: FACTS_KEPT,
            value: formatPercent(retention, 1),
            hint: retention === null ? "depends on what a model writes" : "of those that the agent went on to use",
          },
        ]}
      />
    </Section>
  );
}
