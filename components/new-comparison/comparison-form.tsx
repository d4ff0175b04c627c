"use client";

import { type SubmitEvent, useState, useTransition } from "react";
import { beginComparison } from "@/app/(app)/comparisons/actions";
import { Button } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { Input, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { formatCountOf } from "@/lib/format";
import type { Scenario } from "@/lib/replay/scenario";
import type { ChosenTrace } from "@/lib/services/comparisons/choose-traces";
import type { FamilyForm } from "@/lib/strategies/fields";
import { toSetting, toSpec } from "./setting";
import { SettingRow } from "./setting-row";
import { TracePicker } from "./trace-picker";
import { WhatIfFields } from "./what-if-fields";

interface ComparisonFormProps {
  traces: ChosenTrace[];
  families: FamilyForm[];
  models: string[];
  initial: { specs: string[]; scenario: Scenario };
}

export function ComparisonForm({ traces, families, models, initial }: ComparisonFormProps) {
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [settings, setSettings] = useState(() => initial.specs.map(toSetting));
  const [scenario, setScenario] = useState(initial.scenario);
  const [title, setTitle] = useState("");
  const [error, setError] = useState<string | null>(null);
  const [pending, startTransition] = useTransition();
  const specs = settings.filter(({ ticked }) => ticked).map(toSpec);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const traceIds = traces.map(({ id }) => id).filter((id) => !leftOut.includes(id));
    startTransition(async () => {
      const result = await beginComparison({ title, traceIds, specs, scenario });
      if (!result.ok) setError(result.error);
    });
  }

  return (
    <form onSubmit={submit} className="grid grid-cols-1 gap-8">
      <TracePicker traces={traces} leftOut={leftOut} onChange={setLeftOut} />
      <Section
        title="Strategies"
        description="Each is set against what was recorded. An empty option takes the default shown."
        actions={
          <Select
            aria-label="Add a strategy"
            className="w-56"
            value=""
            onChange={({ target }) => setSettings([...settings, toSetting(target.value)])}
          >
            <option value="">Add a strategy…</option>
            {families.map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </Select>
        }
      >
        <Card>
          <ul className="divide-y">
            {settings.map((setting, index) => (
              <SettingRow
                key={setting.key}
                setting={setting}
                families={families}
                onChange={(next) => setSettings(settings.with(index, next))}
              />
            ))}
          </ul>
        </Card>
      </Section>
      <WhatIfFields scenario={scenario} models={models} onChange={setScenario} />
      <div className="sticky bottom-0 -mb-8 grid gap-3 border-t bg-canvas py-3">
        {error && <Notice tone="error">{error}</Notice>}
        <div className="flex items-center justify-end gap-3">
          <Input
            aria-label="Name"
            placeholder="Name (optional)"
            maxLength={200}
            className="max-w-72"
            value={title}
            onChange={({ target }) => setTitle(target.value)}
          />
          <Button type="submit" variant="primary" pending={pending}>
            Compare {formatCountOf(specs.length + 1, "strategy", "strategies")}
          </Button>
        </div>
      </div>
    </form>
  );
}
