"use client";

import { type ReactNode, useState } from "react";
import { DialogForm, Done } from "@/components/ui/form-dialog";
import { CopyLine } from "@/components/ui/snippet";
import type { ActionResult } from "@/lib/server/web/action";

interface SecretFormProps<Fields> {
  noun: string;
  label?: string;
  create(fields: Fields): Promise<ActionResult<string>>;
  children: ReactNode;
}

/** A dialog's form that makes a secret, then gives way to the only view of it. */
export function SecretForm<Fields>({ noun, label = `Create ${noun}`, create, children }: SecretFormProps<Fields>) {
  const [secret, setSecret] = useState<string | null>(null);
  if (secret === null) {
    return (
      <DialogForm label={label} send={create} onDone={setSecret}>
        {children}
      </DialogForm>
    );
  }
  return (
    <div className="mt-3 grid gap-3">
      <CopyLine text={secret} label={`Copy the ${noun}`} className="select-all break-all" />
      <p role="status" className="text-[13px]">
        Copy the {noun} now. It cannot be shown again.
      </p>
      <Done />
    </div>
  );
}
