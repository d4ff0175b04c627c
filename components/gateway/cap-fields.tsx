"use client";
import { useState } from "react";
import { readCap, type TypedCap } from "@/components/forms/start-form";
import { InputField } from "@/components/ui/field";
import { RadioCards } from "@/components/ui/radio-cards";
import type { CapMode } from "@/lib/engine/models/cap";

export type TypedCapChoice = TypedCap & { capMode: CapMode };

export const readCapChoice = (typed: TypedCapChoice) => ({ capMode: typed.capMode, ...readCap(typed) });

const MODES = [
  { value: "warn", label: "Warn", note: "Warns on these pages. Work never stops." },
  { value: "stop", label: "Stop", note: "Warns first, then refuses requests." },
  { value: "none", label: "No cap", note: "No warning and no stop." },
] as const;

interface CapFieldsProps {
  mode: CapMode;
  maxUsd?: number | null;
  maxTokens?: number | null;
}

export function CapFields({ maxUsd, maxTokens, ...initial }: CapFieldsProps) {
  const [mode, setMode] = useState(initial.mode);
  const caps = [
    { name: "maxUsd", label: "Cap in dollars", hint: "For models with a price.", min: 0, step: "any", set: maxUsd },
    { name: "maxTokens", label: "Cap in tokens", hint: "For models without one.", min: 1, step: 1, set: maxTokens },
  ];
  return (
    <div className="@container grid gap-3">
      <RadioCards label="At the cap" name="capMode" options={MODES} value={mode} onValue={setMode} />
      {mode !== "none" && (
        <div className="grid grid-cols-2 gap-2 @xl:grid-cols-3">
          {caps.map(({ set, ...cap }) => (
            <InputField key={cap.name} type="number" defaultValue={set ?? ""} {...cap} />
          ))}
        </div>
      )}
    </div>
  );
}
