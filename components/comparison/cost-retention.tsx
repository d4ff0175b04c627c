import { CostQuality, type CostQualityPoint } from "@/components/charts/cost-quality";
import { Card, Section } from "@/components/ui/card";
import { caveatsOf } from "@/lib/replay/caveats";
import type { SearchPoint } from "@/lib/search/search";
import type { StrategyRow } from "./rows";

export function CostAgainstRetention({
  rows,
  tried,
  floor,
}: {
  rows: StrategyRow[];
  tried: SearchPoint[];
  floor: number;
}) {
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
  const dearestUsd = 2 * (rows[0]?.costUsd ?? 0);
  for (const { spec, label, detail, costUsd, retention, ruledOut } of tried) {
    if (!ruledOut && costUsd <= dearestUsd && !rows.some((row) => row.spec === spec))
      points.push({ name: `${label}. ${detail}.`, costUsd, quality: retention });
  }
  if (points.length === 0) return null;
  return (
    <Section
      title="Cost against retention"
      description={`Up and to the left is better; the line is the frontier. Hollow points are ruled out.${tried.length > 0 ? " Small points are the other settings tried. Those above twice the baseline are left off." : ""}`}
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
