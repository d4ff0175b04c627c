"use client";

import { Search } from "lucide-react";
import { type SubmitEvent, useState, useTransition } from "react";
import { beginComparison } from "@/app/(app)/comparisons/actions";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { formatCountOf } from "@/lib/format";
import type { Scenario } from "@/lib/replay/scenario";
import type { ChosenTrace } from "@/lib/services/comparisons/choose-traces";
import type { FamilyForm } from "@/lib/strategies/fields";
import { toSetting, toSpec } from "./setting";
import { StrategyPicker } from "./strategy-picker";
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
      <StrategyPicker
        title="Or choose strategies"
        description="Each is set against what was recorded."
        families={families}
        settings={settings}
        onSettings={setSettings}
        budget={budget}
        onBudget={setBudget}
      />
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
