import { CostQuality, type CostQualityPoint } from "@/components/charts/cost-quality";
import { Card, Section } from "@/components/ui/card";
import { caveatsOf } from "@/lib/replay/caveats";
import type { SearchPoint } from "@/lib/search/search";
import type { StrategyRow } from "./rows";

/** A setting that costs many times the baseline would squeeze all the others into a corner. */
export const OUTLIER_TIMES = 3;

export function CostAgainstRetention({
  rows,
  tried,
  floor,
}: {
  rows: StrategyRow[];
  tried: SearchPoint[];
  floor: number;
}) {
  const charted = rows.flatMap((row): CostQualityPoint | [] => {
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
  const others = tried
    .filter(({ spec, ruledOut }) => !ruledOut && !rows.some((row) => row.spec === spec))
    .map(({ label, detail, costUsd, retention }) => ({ name: `${label}. ${detail}.`, costUsd, quality: retention }));
  const all = [...charted, ...others];
  const points = all.filter(({ costUsd }) => costUsd <= OUTLIER_TIMES * (rows[0]?.costUsd ?? 0));
  if (points.length === 0) return null;
  const notes = [
    "Up and to the left is better; the line is the frontier.",
    charted.some(({ ruledOut }) => ruledOut) && "Hollow points are ruled out.",
    others.length > 0 && "Small points are the other settings tried.",
    points.length < all.length && `Those above ${OUTLIER_TIMES} times the baseline are left off.`,
  ];
  return (
    <Section
      title="Cost against retention"
      description={notes.filter(Boolean).join(" ")}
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
