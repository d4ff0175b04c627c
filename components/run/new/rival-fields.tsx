import { Card, Section } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/input";
import { toggled } from "@/components/ui/toggled";
import { RIVAL_NAMES, RIVALS } from "@/lib/engine/lab/plan";
import type { DraftProps } from "./draft";

export function RivalFields({ draft: { rivals }, onChange }: DraftProps) {
  return (
    <Section title="Further variants" description="They differ in who plays, and are set against the same baseline.">
      <Card className="divide-y">
        {RIVAL_NAMES.map((rival) => (
          <Checkbox
            key={rival}
            className="gap-3 px-4 py-3"
            checked={rivals.includes(rival)}
            onChange={() => onChange({ rivals: toggled(rivals, rival) })}
          >
            {RIVALS[rival].explanation}
          </Checkbox>
        ))}
      </Card>
    </Section>
  );
}
