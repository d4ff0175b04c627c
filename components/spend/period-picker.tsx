"use client";

import { type SubmitEvent, useOptimistic, useState, useTransition } from "react";
import { Button } from "@/components/ui/button";
import { Input, Options, Select } from "@/components/ui/input";
import { useRouter } from "@/components/ui/navigation";
import type { Period } from "@/lib/engine/calendar";
import type { OverviewQuery } from "@/lib/server/services/overview/get";
import { periodHref } from "./href";

export interface Preset {
  name: string;
  href: string;
  isShown: boolean;
}

interface PeriodPickerProps {
  query: OverviewQuery;
  period: Period;
  presets: Preset[];
  months: Preset[];
}

const OTHER = "Other dates";

export function PeriodPicker({ query, period, presets, months }: PeriodPickerProps) {
  const router = useRouter();
  const all = [...presets, ...months];
  const [pending, startTransition] = useTransition();
  const [current, showAtOnce] = useOptimistic(all.find(({ isShown }) => isShown)?.name ?? OTHER);
  const [wantsDates, setWantsDates] = useState(false);
  const shown = wantsDates ? OTHER : current;

  function choose(name: string) {
    const preset = all.find((one) => one.name === name);
    setWantsDates(!preset);
    if (!preset) return;
    startTransition(() => {
      showAtOnce(name);
      router.push(preset.href, { scroll: false });
    });
  }

  function showDates(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const [from = "", to = ""] = ["from", "to"].map((name) => String(fields.get(name))).sort();
    startTransition(() => router.push(periodHref(query, { from, to }), { scroll: false }));
  }

  const date = (name: "from" | "to") => ({ name, type: "date", required: true, defaultValue: period[name] });
  return (
    <>
      <Select aria-label="Period" aria-busy={pending} className="w-36 sm:w-44" value={shown} onValue={choose}>
        <Options options={[...presets.map(({ name }) => name), OTHER]} />
        {months.length > 0 && (
          <optgroup label="Months">
            <Options options={months.map(({ name }) => name)} />
          </optgroup>
        )}
      </Select>
      {shown === OTHER && (
        <form key={period.from + period.to} onSubmit={showDates} className="flex flex-wrap items-center gap-2">
          <Input aria-label="First day" className="w-38" max="2199-12-31" {...date("from")} />
          <Input aria-label="Last day" className="w-38" max="2199-12-31" {...date("to")} />
          <Button type="submit" pending={pending}>
            Show
          </Button>
        </form>
      )}
    </>
  );
}
