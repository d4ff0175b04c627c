import { useState } from "react";
import { Section } from "@/components/ui/card";
import { SelectField } from "@/components/ui/field";
import { pointsOf } from "@/lib/reports/arms/test-phrases";
import { conversationsNeeded } from "@/lib/reports/experiment/needed";

const LOSSES = [0.02, 0.05, 0.1, 0.15, 0.2];

export function TestSize(design: Omit<Parameters<typeof conversationsNeeded>[0], "acceptedLoss">) {
  const [acceptedLoss, setLoss] = useState(0.05);
  const { sentence, advice } = conversationsNeeded({ ...design, acceptedLoss });
  return (
    <Section title="How long it takes" card="grid gap-3 p-4 sm:grid-cols-3">
      <SelectField
        label="Accepted loss in quality"
        hint="In the share of tasks solved."
        name="acceptableLoss"
        value={acceptedLoss}
        options={LOSSES.map((loss) => [loss, pointsOf(loss)])}
        onValue={(loss) => setLoss(Number(loss))}
      />
      <div className="grid content-center gap-1 text-[13px] sm:col-span-2 sm:pl-3">
        <p role="status" className="font-medium">
          {sentence}
        </p>
        <p className="text-muted empty:hidden">{advice}</p>
      </div>
    </Section>
  );
}
