"use client";

import { Calculator } from "lucide-react";
import { type SubmitEvent, useState, useTransition } from "react";
import { askEstimate } from "@/app/(app)/runs/actions";
import { StrategyPicker } from "@/components/new-comparison/strategy-picker";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import type { RunTemplate } from "@/lib/runs/templates";
import type { FamilyForm } from "@/lib/strategies/fields";
import { ChoiceCard } from "./choice-card";
import { type Draft, type EnvironmentForm, fromTemplate, toDraft, toRequest } from "./draft";
import { EnvironmentFields } from "./environment-fields";
import { Estimate } from "./estimate";
import { type ConnectionChoice, ModelFields } from "./model-fields";

interface RunFormProps {
  environments: EnvironmentForm[];
  families: FamilyForm[];
  connections: ConnectionChoice[];
  templates: readonly RunTemplate[];
  initial: Parameters<typeof toDraft>[0];
}

export function RunForm({ environments, families, connections, templates, initial }: RunFormProps) {
  const [draft, setDraft] = useState(() => toDraft(initial));
  const [asked, setAsked] = useState<{ draft: Draft; result: Awaited<ReturnType<typeof askEstimate>> } | null>(null);
  const [pending, startTransition] = useTransition();
  const environmentOf = ({ environment }: Draft) =>
    environments.find(({ name }) => name === environment) as EnvironmentForm;
  const requestOf = (form: Draft) => toRequest(form, environmentOf(form));
  const onChange = (change: Partial<Draft>) => setDraft((current) => ({ ...current, ...change }));
  // An estimate stands only for the very form that it was made for.
  const result = asked?.draft === draft ? asked.result : null;

  function estimate(next: Draft) {
    setDraft(next);
    startTransition(async () => setAsked({ draft: next, result: await askEstimate(requestOf(next)) }));
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    estimate(draft);
  }

  return (
    <>
      <form onSubmit={submit} className="grid grid-cols-1 gap-8">
        <Section
          title="Repeat an experiment"
          description="From the SKILL.state paper. A click fills in the form and estimates it for the models below."
        >
          <div className="grid gap-3 md:grid-cols-2">
            {templates.map(({ name, label, explanation, plan }) => (
              <ChoiceCard
                key={name}
                label={label}
                explanation={explanation}
                onClick={() => estimate({ ...draft, ...fromTemplate(plan) })}
              />
            ))}
          </div>
        </Section>
        <EnvironmentFields
          environments={environments}
          chosen={environmentOf(draft)}
          draft={draft}
          onChange={onChange}
        />
        <ModelFields connections={connections} draft={draft} onChange={onChange} />
        <StrategyPicker
          title="Strategies"
          description="Each is set against full history, or against the first if that is left out."
          families={families}
          settings={draft.settings}
          onSettings={(settings) => onChange({ settings })}
          budget={draft.budget}
          onBudget={(budget) => onChange({ budget })}
        />
        {!result?.ok && (
          <div className="sticky bottom-0 -mb-8 grid gap-3 border-t bg-canvas py-3">
            {result && <Notice tone="error">{result.error}</Notice>}
            <Button type="submit" variant="primary" className="justify-self-end" pending={pending}>
              <Calculator /> Estimate this run
            </Button>
          </div>
        )}
      </form>
      {result?.ok && <Estimate quote={result.value} request={requestOf(draft)} />}
    </>
  );
}
