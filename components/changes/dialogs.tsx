"use client";

import { Check } from "lucide-react";
import { redateChange, saveChange } from "@/app/(app)/plan/actions";
import { InputField, SelectField } from "@/components/ui/field";
import type { Named } from "@/components/ui/form";
import { FormDialog } from "@/components/ui/form-dialog";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import type { ChangeOptions } from "@/lib/server/services/changes/list";

export type WhenAndWho = Named<"day" | "who">;

export function WhenAndWhoFields({ options: { today, teams, projects, people } }: { options: ChangeOptions }) {
  const groups = [
    ["team", "Team", teams],
    ["project", "Project", projects],
    ["person", "Person", people],
  ] as const;
  const some = groups.flatMap(([key, noun, rows]) =>
    rows.map(({ id, name }) => ({ id: `${key} ${id}`, name: `${noun}: ${name}` })),
  );
  return (
    <>
      <InputField label="From" name="day" type="date" required defaultValue={today} />
      <SelectField label="For" name="who" options={[{ id: "", name: "Everyone" }, ...some]} />
    </>
  );
}

export const whenAndWho = ({ day, who }: WhenAndWho) => ({
  day,
  filter: who ? Object.fromEntries([who.split(" ")]) : {},
});

interface ItemProps {
  target: { agent: string; item: string; choice: ChoiceName };
  title: string;
  options: ChangeOptions;
}

export function RecordItem({ target, title, options }: ItemProps) {
  return (
    <FormDialog
      trigger={{ label: "We made this change", icon: <Check /> }}
      title={title}
      description={`From this date, ${target.agent}’s logs are checked for who has adopted it, and for what it saves.`}
      label="Record change"
      className="gap-3 sm:grid-cols-2"
      send={(fields: WhenAndWho) => saveChange({ ...target, ...whenAndWho(fields) })}
    >
      <WhenAndWhoFields options={options} />
    </FormDialog>
  );
}

export function ChangeDate({ id, day }: Named<"id" | "day">) {
  return (
    <FormDialog
      trigger={{ label: "Correct the date" }}
      title="Correct the date"
      description="Adoption and the saving are worked out again from the new date."
      label="Save date"
      send={(fields: Named<"day">) => redateChange({ id, ...fields })}
    >
      <InputField label="From" name="day" type="date" required defaultValue={day} />
    </FormDialog>
  );
}
