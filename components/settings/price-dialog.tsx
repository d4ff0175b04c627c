"use client";

import type { ReactElement } from "react";
import { savePrice } from "@/app/(app)/settings/prices/actions";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { RATE_LABELS, type RateCard, type Rates } from "@/lib/billing/rates";
import { FormDialog, FormFooter } from "./form-dialog";
import { useSubmit } from "./use-submit";

/** What a blank field stands for. The others are required. */
const BLANKS: Partial<Record<keyof Rates, string>> = {
  cacheRead: "As input",
  cacheWrite: "As input",
  cacheWriteLong: "As write",
};

const FIELDS = RATE_LABELS.toSorted(([a], [b]) => Number(a in BLANKS) - Number(b in BLANKS));

interface Subject {
  /** Without one, the form asks for the model's name. */
  model?: string;
  card?: RateCard | null;
}

function PriceForm({ model, card, onSaved }: Subject & { onSaved(): void }) {
  const { onSubmit, pending, error } = useSubmit(async (form) => {
    const optional = (key: keyof Rates) => (form.get(key) ? Number(form.get(key)) : undefined);
    const result = await savePrice({
      model: model ?? String(form.get("model")),
      input: Number(form.get("input")),
      output: Number(form.get("output")),
      cacheRead: optional("cacheRead"),
      cacheWrite: optional("cacheWrite"),
      cacheWriteLong: optional("cacheWriteLong"),
    });
    if (result.ok) onSaved();
    return result;
  });
  return (
    <form onSubmit={onSubmit} className="mt-3 grid grid-cols-6 gap-3">
      {model === undefined && (
        <Field label="Model" hint="Exactly as your traces name it." className="col-span-full">
          <Input name="model" required autoComplete="off" spellCheck={false} />
        </Field>
      )}
      {FIELDS.map(([key, label]) => (
        <Field key={key} label={label} className={key in BLANKS ? "col-span-3 sm:col-span-2" : "col-span-3"}>
          <Input
            name={key}
            type="number"
            step="any"
            min={0}
            required={!(key in BLANKS)}
            placeholder={BLANKS[key]}
            defaultValue={card ? Number(card.base[key].toPrecision(12)) : undefined}
          />
        </Field>
      ))}
      <FormFooter label="Save price" error={error} pending={pending} />
    </form>
  );
}

export function PriceDialog({ trigger, model, card }: Subject & { trigger: ReactElement }) {
  return (
    <FormDialog
      trigger={trigger}
      title={model ?? "Add a price"}
      description="Dollars per million tokens. Your price holds for every date and prompt size, with no discount taken off."
    >
      {(close) => <PriceForm model={model} card={card} onSaved={close} />}
    </FormDialog>
  );
}
