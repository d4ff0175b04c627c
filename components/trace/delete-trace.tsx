"use client";

import { Trash2 } from "lucide-react";
import { removeTrace } from "@/app/(app)/traces/[id]/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";

export function DeleteTrace({ id }: { id: string }) {
  return (
    <ConfirmDialog
      trigger={
        <Button>
          <Trash2 /> Delete
        </Button>
      }
      title="Delete this trace?"
      description="Its text and the uploaded file are deleted from this server. Comparisons keep their figures. This cannot be undone."
      confirmLabel="Delete"
      onConfirm={() => removeTrace(id)}
    />
  );
}
