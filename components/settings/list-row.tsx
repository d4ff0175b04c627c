import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Titled } from "@/components/ui/titled";
import type { ActionResult } from "@/lib/server/web/action";

export function ListRow({ title, detail, children }: { title: ReactNode; detail: ReactNode; children?: ReactNode }) {
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3">
      <Titled title={title} detail={detail} className="flex-1 basis-28" />
      {children}
    </li>
  );
}

export function RevokeButton({ noun, name, action }: { noun: string; name: string; action(): Promise<ActionResult> }) {
  return (
    <ConfirmDialog
      trigger={
        <Button size="sm" aria-label={`Revoke ${name}`}>
          Revoke
        </Button>
      }
      verb="Revoke"
      what={`this ${noun}`}
      description={`The ${noun} “${name}” stops working at once.`}
      onConfirm={action}
    />
  );
}
