import { ModelField } from "@/components/forms/model-field";
import { Section } from "@/components/ui/card";
import { InputField, SelectField } from "@/components/ui/field";
import type { Scenario } from "@/lib/engine/replay/scenario";

interface WhatIfFieldsProps {
  scenario: Scenario;
  /** Names to suggest. */
  models: string[];
  onChange(scenario: Scenario): void;
}

const CACHES = { "": "As recorded", "5m": "5 minutes", "1h": "1 hour", none: "No cache" };

export function WhatIfFields({ scenario, models, onChange }: WhatIfFieldsProps) {
  return (
    <Section
      title="What if"
      description="With another model or cache, the baseline is simulated too."
      card="grid gap-4 p-4 sm:grid-cols-3"
    >
      <ModelField
        among="prices"
        label="Price as this model"
        hint="Its prices, tokenizer and cache rules. Also prices a trace that names no model."
        suggestions={models}
        placeholder="As recorded"
        value={scenario.model ?? ""}
        onValue={(text) => onChange({ ...scenario, model: text || undefined })}
      />
      <SelectField
        label="Prompt cache"
        hint="A lifetime applies where the provider sells two."
        value={scenario.cache ?? ""}
        options={Object.entries(CACHES)}
        onValue={(cache) => onChange({ ...scenario, cache: (cache || undefined) as Scenario["cache"] })}
      />
      <InputField
        label="Context limit (tokens)"
        hint="Past it, a summary is forced. Never below the recorded peak."
        type="number"
        min={1}
        placeholder="From each trace"
        value={scenario.limitTokens ?? ""}
        onValue={(text) => onChange({ ...scenario, limitTokens: Number(text) || undefined })}
      />
    </Section>
  );
}
