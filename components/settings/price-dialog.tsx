"use client";

import { useState } from "react";
import { savePrice } from "@/app/(app)/settings/prices/actions";
import { CheckedModelField, useModelCheck } from "@/components/forms/model-field";
import { InputField } from "@/components/ui/field";
import { Dialog, DialogForm, type DialogProps } from "@/components/ui/form-dialog";
import { RATE_LABELS, type RateCard, type Rates } from "@/lib/engine/billing/rates";
import { completeRates, familyRatios } from "@/lib/engine/billing/usual-ratios";

const isRequired = (key: keyof Rates) => key === "input" || key === "output";
const FIELDS = RATE_LABELS.toSorted(([a], [b]) => Number(isRequired(b)) - Number(isRequired(a)));

interface Subject {
  /** Without one, the form asks for the model's name. */
  model?: string;
  card?: RateCard | null;
}

function cacheHint(model: string, card: Subject["card"]): string {
  if (card?.base.input) return "Unless typed, cache rates keep their present ratio to input.";
  if (familyRatios(model)) return "Unless typed, cache rates follow this provider's usual ratios.";
  return "Unless typed, cache rates are the input rate.";
}

function PriceForm({ model, card }: Subject) {
  const [name, setName] = useState(model ?? "");
  const present = (key: keyof Rates) => (card ? String(Number(card.base[key].toPrecision(12))) : "");
  const [typed, setTyped] = useState<Partial<Record<keyof Rates, string>>>({
    input: present("input"),
    output: present("output"),
  });
  const given = (key: keyof Rates) => (typed[key] ? Number(typed[key]) : undefined);
  const entered = {
    ...{ input: given("input") ?? 0, output: given("output") ?? 0, cacheRead: given("cacheRead") },
    ...{ cacheWrite: given("cacheWrite"), cacheWriteLong: given("cacheWriteLong") },
  };
  const check = useModelCheck(model === undefined ? name : "", "traces");
  const current = card ?? check?.card;
  const rates = completeRates(name, entered, current?.base);

  return (
    <DialogForm label="Save price" className="grid-cols-6 gap-3" send={() => savePrice({ model: name, ...entered })}>
      {model === undefined && (
        <CheckedModelField
          check={check}
          label="Model"
          hint="Exactly as your traces name it."
          className="col-span-full"
          required
          value={name}
          onValue={setName}
        />
      )}
      {FIELDS.map(([key, label]) => (
        <InputField
          key={key}
          label={label}
          className={isRequired(key) ? "col-span-3" : "col-span-3 sm:col-span-2"}
          type="number"
          step="any"
          min={0}
          required={isRequired(key)}
          placeholder={isRequired(key) || !typed.input ? undefined : String(rates[key])}
          value={typed[key] ?? ""}
          onValue={(text) => setTyped({ ...typed, [key]: text })}
        />
      ))}
      <p className="col-span-full text-muted text-xs">{cacheHint(name, current)}</p>
    </DialogForm>
  );
}

export function PriceDialog({ trigger, model, card }: Subject & { trigger: DialogProps["trigger"] }) {
  return (
    <Dialog
      trigger={trigger}
      title={model ?? "Add a price"}
      description="Dollars per million tokens. Your price holds for every date and prompt size, with no discount taken off."
    >
      <PriceForm model={model} card={card} />
    </Dialog>
  );
}
