"use client";

import { Play } from "lucide-react";
import { continueRun } from "@/app/(app)/runs/actions";
import { HardCap } from "@/components/forms/hard-cap";
import { readCap, type TypedCap } from "@/components/forms/start-form";
import { Form, FormError, Submit } from "@/components/ui/form";
import type { Cap } from "@/lib/engine/models/cap";

interface ResumeFormProps {
  id: string;
  /** Null where the cap was not what stopped it. */
  raise: { units: (keyof Cap)[]; to: Required<Cap> } | null;
}

const HINT = "It includes what has been spent, and should be enough.";

export function ResumeForm({ id, raise }: ResumeFormProps) {
  return (
    <Form send={(cap: TypedCap) => continueRun({ id, ...readCap(cap) })} className="grid gap-3 py-1 print:hidden">
      {raise && (
        <div className="grid gap-3 sm:grid-cols-2">
          {raise.units.map((unit) => (
            <HardCap key={unit} name={unit} suggested={raise.to} hint={HINT} />
          ))}
        </div>
      )}
      <FormError />
      <Submit className="justify-self-start">
        <Play /> Go on with this run
      </Submit>
    </Form>
  );
}
