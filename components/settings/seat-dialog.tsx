"use client";

import { saveSeat } from "@/app/(app)/settings/people/actions";
import { InputField, SelectField } from "@/components/ui/field";
import type { Named } from "@/components/ui/form";
import { type DialogProps, FormDialog } from "@/components/ui/form-dialog";
import type { Person } from "@/lib/server/services/people/list";

type Choices = Record<"id" | "name", string>[];

interface SeatDialogProps extends Pick<DialogProps, "trigger"> {
  people: Choices;
  agents: Choices;
  /** With an id, it is the seat to change. Without, it is what a new one starts from. */
  seat?: Partial<Person["seats"][number]>;
}

export function SeatDialog({ trigger, people, agents, seat = {} }: SeatDialogProps) {
  const send = ({ monthlyUsd, from, until, ...whose }: Named<"personId" | "agent" | "monthlyUsd" | "from" | "until">) =>
    saveSeat({ id: seat.id, ...whose, monthlyUsd: Number(monthlyUsd), from: from || null, until: until || null });
  return (
    <FormDialog
      trigger={trigger}
      title={seat.id ? "Change this seat" : "Add a seat"}
      description="On its days, this person’s use of this agent is not counted as cash. For a new price, end the seat and add another."
      label="Save seat"
      className="sm:grid-cols-2"
      send={send}
    >
      <SelectField label="Person" name="personId" options={people} defaultValue={seat.personId} />
      <SelectField label="Agent" name="agent" options={agents} defaultValue={seat.agent} />
      <InputField
        label="Dollars a month"
        className="col-span-full"
        name="monthlyUsd"
        type="number"
        step="any"
        min={0}
        defaultValue={seat.monthlyUsd}
        required
      />
      <InputField
        label="First day"
        hint="If empty, the month of their first log."
        name="from"
        type="date"
        defaultValue={seat.from}
      />
      <InputField
        label="Last day"
        hint="If empty, it goes on."
        name="until"
        type="date"
        defaultValue={seat.until ?? undefined}
      />
    </FormDialog>
  );
}
