"use client";

import { Plus } from "lucide-react";
import { addWorkspace } from "@/app/(app)/settings/members/actions";
import { InputField } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { inWorkspace } from "@/lib/server/address";

export function NewWorkspace() {
  return (
    <FormDialog
      trigger={{ icon: <Plus />, label: "New workspace" }}
      title="New workspace"
      description="It starts empty, with you as its owner. The account menu switches between workspaces."
      label="Create workspace"
      send={addWorkspace}
      onDone={({ id }) => location.assign(inWorkspace(id, "/"))}
    >
      <InputField label="Name" name="name" maxLength={100} required />
    </FormDialog>
  );
}
