"use client";

import { useState } from "react";
import { beginArmComparison } from "@/app/(app)/arm-comparisons/actions";
import { rowsOf } from "@/components/forms/rows";
import { AddButton } from "@/components/ui/button";
import { InputField } from "@/components/ui/field";
import { Form, FormError, type Named, Submit } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { MAX_SETS } from "@/lib/reports/arms/sets";
import { addDays, daysEnding, periodBefore } from "@/lib/reports/review/period";
import type { TraceSet } from "@/lib/reports/schemas/arm-comparison";
import type { ReviewOptions } from "@/lib/server/services/reviews/options";
import { SetFields } from "./set-fields";

const FIRST_DAY = "2000-01-08";

export function ArmComparisonForm({ choices, generated, period, models }: ReviewOptions & { models: string[] }) {
  const [sets, setSets] = useState<TraceSet[]>([{ tags: [] }, { tags: [] }]);
  const send = ({ title }: Named<"title">) => beginArmComparison({ title, sets, generated });

  function splitAt(day: string) {
    const after = daysEnding(addDays(day, 6), 7);
    const [first = { tags: [] }, second = { tags: [] }] = sets;
    setSets([
      { ...first, ...periodBefore(after), name: "The week before" },
      { ...second, ...after, name: "The week after" },
    ]);
  }

  return (
    <Form send={send} className="grid grid-cols-1 gap-4">
      {generated && <Notice>There are only sample traces here, so this comparison will be of generated data.</Notice>}
      <div className="grid gap-4 sm:grid-cols-2">
        <InputField label="Title" name="title" maxLength={200} placeholder="Optional" />
        <InputField
          label="Day of a change"
          hint="Optional. It fills in the week before and the week after. Days are in UTC."
          type="date"
          min={FIRST_DAY}
          max={period.to}
          onValue={(day) => day >= FIRST_DAY && day <= period.to && splitAt(day)}
        />
      </div>
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        {rowsOf(sets, setSets, (index) => index > 0 && sets.length > 2).map((row) => (
          <SetFields key={row.index} {...{ choices, generated, models }} {...row} />
        ))}
      </div>
      <FormError />
      <div className="flex flex-wrap gap-2">
        <Submit>Compare</Submit>
        <AddButton
          label="Add a set"
          disabled={sets.length >= MAX_SETS}
          onClick={() => setSets([...sets, { tags: [] }])}
        />
      </div>
    </Form>
  );
}
