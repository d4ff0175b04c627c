"use client";

import { Search } from "lucide-react";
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
import { PRESETS } from "@/lib/strategies/presets";
import { OptionInput } from "./option-input";
import { toSetting, toSpec } from "./setting";
import { SettingRow } from "./setting-row";
import { TracePicker } from "./trace-picker";
import { WhatIfFields } from "./what-if-fields";

interface ComparisonFormProps {
  traces: ChosenTrace[];
  families: FamilyForm[];
  models: string[];
  searchSize: number;
  initial: { specs: string[]; scenario: Scenario };
}

export function ComparisonForm({ traces, families, models, searchSize, initial }: ComparisonFormProps) {
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [settings, setSettings] = useState(() => initial.specs.map(toSetting));
  const [scenario, setScenario] = useState(initial.scenario);
  const [budget, setBudget] = useState("");
  const [title, setTitle] = useState("");
  const [error, setError] = useState<string | null>(null);
  const [pending, startTransition] = useTransition();
  const specs = settings.filter(({ ticked }) => ticked).map(toSpec);

  function start(chosen: string[] | "search") {
    const traceIds = traces.map(({ id }) => id).filter((id) => !leftOut.includes(id));
    startTransition(async () => {
      const result = await beginComparison({
        title,
        traceIds,
        specs: chosen,
        scenario,
        budgetTokens: budget ? Number(budget) : undefined,
      });
      if (!result.ok) setError(result.error);
    });
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    start(specs);
  }

  return (
    <form onSubmit={submit} className="grid grid-cols-1 gap-8">
      <TracePicker traces={traces} leftOut={leftOut} onChange={setLeftOut} />
      <Card className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 border-accent/30 bg-accent-soft p-4">
        <div className="max-w-2xl flex-1 basis-72">
          <h2 className="font-semibold text-[15px] tracking-tight">Not sure what to try?</h2>
          <p className="mt-0.5 text-[13px] text-muted">
            A search tries {searchSize} settings, your agent's own among them, and names the cheapest that keeps what
            the agent needs.
          </p>
        </div>
        <Button variant="primary" disabled={pending} onClick={() => start("search")}>
          <Search /> Find the best strategy
        </Button>
      </Card>
      <Section
        title="Or choose strategies"
        description="Each is set against what was recorded. An empty option takes the default shown."
        actions={
          <Select
            aria-label="Add a strategy"
            className="w-64"
            value=""
            onChange={({ target }) => setSettings([...settings, toSetting(target.value)])}
          >
            <option value="">Add a strategy or preset…</option>
            <optgroup label="Strategies">
              {families.map(({ name, label }) => (
                <option key={name} value={name}>
                  {label}
                </option>
              ))}
            </optgroup>
            <optgroup label="What other agents do">
              {PRESETS.map(({ name, label, spec }) => (
                <option key={name} value={spec}>
                  {label}
                </option>
              ))}
            </optgroup>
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
          <div className="grid gap-x-6 gap-y-3 border-t p-4 md:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
            <div className="pl-7">
              <p className="font-medium">Equal budget</p>
              <p className="mt-0.5 text-[13px] text-muted">
                Holds each strategy but full history to the same size beyond the system prompt and the task.
              </p>
            </div>
            <div className="grid gap-3 sm:grid-cols-3">
              <OptionInput
                field={{ name: "budget", title: "Budget", unit: "tokens", type: "integer" }}
                value={budget}
                onChange={setBudget}
              />
            </div>
          </div>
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
