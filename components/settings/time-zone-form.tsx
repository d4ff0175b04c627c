"use client";

import { useEffect, useState } from "react";
import { saveTimeZone } from "@/app/(app)/settings/time-zone/actions";
import { ActionButton } from "@/components/ui/action-button";
import { SelectField } from "@/components/ui/field";
import { Form, FormError, Submit } from "@/components/ui/form";

export function TimeZoneForm({ timeZone, zones }: { timeZone: string; zones: string[] }) {
  const [browsers, setBrowsers] = useState(timeZone);
  useEffect(() => setBrowsers(Intl.DateTimeFormat().resolvedOptions().timeZone), []);
  const options = zones.map((zone) => [zone, zone.replaceAll("_", " ")] as const);
  return (
    <Form key={timeZone} send={saveTimeZone} className="flex flex-wrap items-end gap-2">
      <SelectField label="Time zone" className="w-64" name="timeZone" options={options} defaultValue={timeZone} />
      <Submit variant="secondary">Save</Submit>
      {browsers !== timeZone && (
        <ActionButton variant="ghost" action={() => saveTimeZone({ timeZone: browsers })}>
          Use this browser’s, {browsers}
        </ActionButton>
      )}
      <FormError />
    </Form>
  );
}
