"use client";

import { startTransition, useOptimistic } from "react";
import { RadioCards } from "@/components/ui/radio-cards";
import { useSetQuery } from "@/components/ui/use-query";
import type { ChoiceName } from "@/lib/engine/plan/lever";

export interface ChoiceOption {
  name: ChoiceName;
  saving: string;
  kept: string;
}

export function ChoicePicker({ options, value }: { options: ChoiceOption[]; value: ChoiceName }) {
  const [shown, show] = useOptimistic(value);
  const setQuery = useSetQuery();
  const pick = (name: ChoiceName) =>
    startTransition(() => {
      show(name);
      setQuery("choice", name);
    });
  const cards = options.map(({ name, saving, kept }) => ({ value: name, label: name, figure: saving, note: kept }));
  return <RadioCards label="How much to risk" name="choice" options={cards} value={shown} onValue={pick} />;
}
