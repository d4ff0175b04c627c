"use client";

import { Merge, Pencil, Plus } from "lucide-react";
import { IconButton } from "@/components/ui/button";
import { InputField, SelectField } from "@/components/ui/field";
import type { Named } from "@/components/ui/form";
import { FormDialog } from "@/components/ui/form-dialog";
import type { ActionResult } from "@/lib/server/web/action";

type Thing = Record<"id" | "name", string>;

interface Props<Input> {
  /** As "team". */
  noun: string;
  description: string;
  action(input: Input): Promise<ActionResult>;
}

export function AddDialog({ noun, description, action }: Props<Named<"name">>) {
  const label = `Add ${noun}`;
  return (
    <FormDialog trigger={{ icon: <Plus />, label }} title={`Add a ${noun}`} {...{ description, label }} send={action}>
      <InputField label="Name" name="name" required />
    </FormDialog>
  );
}

export function RenameDialog({ noun, description, action, of }: Props<Thing> & { of: Thing }) {
  return (
    <FormDialog
      trigger={<IconButton icon={Pencil} label={`Rename ${of.name}`} title="Rename" />}
      title={`Rename this ${noun}`}
      description={description}
      label="Rename"
      send={({ name }: Named<"name">) => action({ id: of.id, name })}
    >
      <InputField label="Name" name="name" defaultValue={of.name} required />
    </FormDialog>
  );
}

type MergeProps = Props<Record<"id" | "intoId", string>> & { of: Thing; among: Thing[] };

export function MergeDialog({ noun, description, action, of, among }: MergeProps) {
  const others = among.filter(({ id }) => id !== of.id);
  if (others.length === 0) return null;
  return (
    <FormDialog
      alert
      trigger={<IconButton icon={Merge} label={`Merge ${of.name}`} title={`Merge into another ${noun}`} />}
      title={`Merge ${of.name} into another ${noun}?`}
      description={`${description} This cannot be undone.`}
      label="Merge"
      send={({ intoId }: Named<"intoId">) => action({ id: of.id, intoId })}
    >
      <SelectField label={`The ${noun} to keep`} name="intoId" none="Choose…" options={others} required />
    </FormDialog>
  );
}
