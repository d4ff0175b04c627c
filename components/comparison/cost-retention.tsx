import { CostQuality, type CostQualityPoint } from "@/components/charts/cost-quality";
import { Card, Section } from "@/components/ui/card";
import { caveatsOf } from "@/lib/replay/caveats";
import type { StrategyRow } from "./rows";

export function CostAgainstRetention({ rows, floor }: { rows: StrategyRow[]; floor: number }) {
  const points = rows.flatMap((row): CostQualityPoint | [] => {
    const { name, color, costWithRefetchUsd, retention } = row;
    if (costWithRefetchUsd === null || retention === null) return [];
    return {
      name,
      color,
      costUsd: costWithRefetchUsd,
      quality: retention,
      ruledOut: caveatsOf(row).some(({ blocking }) => blocking),
    };
  });
  if (points.length === 0) return null;
  return (
    <Section
      title="Cost against retention"
      description="Up and to the left is better. The line is the frontier: no setting is both cheaper and safer than one on it. Hollow points are ruled out."
      className="break-inside-avoid lg:row-span-2 lg:grid lg:grid-rows-subgrid lg:[&>:first-child]:items-start"
    >
      <Card className="px-2 pt-3 pb-2">
        <CostQuality
          points={points}
          floor={floor}
          qualityName="Retention"
          costName="Cost if every lost fact is fetched again"
        />
      </Card>
    </Section>
  );
}
