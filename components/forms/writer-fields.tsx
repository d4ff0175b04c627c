import type { ComponentProps, ReactNode } from "react";
import { Section } from "@/components/ui/card";
import { ModelChoiceFields } from "./model-choice";

interface WriterFieldsProps extends Omit<ComponentProps<typeof ModelChoiceFields>, "label"> {
  description: ReactNode;
  note?: string;
  /** The editor of the state's schema, if a strategy keeps one. */
  children: ReactNode;
}

export function WriterFields({ description, note, children, ...choice }: WriterFieldsProps) {
  return (
    <Section id="writer" title="Summarising model" description={description} card>
      <div className="grid gap-3 p-4">
        <ModelChoiceFields label="Written by" {...choice} />
        {note && <p className="wrap-anywhere text-[13px] text-muted">{note}</p>}
      </div>
      {children}
    </Section>
  );
}
