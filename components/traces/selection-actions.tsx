import { Trash2, X } from "lucide-react";
import { removeTraces } from "@/app/(app)/traces/(list)/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { formatCount, formatCountOf } from "@/lib/format";
import { CompareLink } from "./compare-link";

export function SelectionActions({ ids, onClear }: { ids: string[]; onClear(): void }) {
  if (ids.length === 0) {
    return <p className="text-[13px] text-muted max-sm:hidden">Select traces to compare strategies on them.</p>;
  }

  async function remove() {
    const result = await removeTraces(ids);
    if (result.ok) onClear();
    return result;
  }

  return (
    <div className="flex items-center gap-2 max-sm:fixed max-sm:inset-x-0 max-sm:bottom-0 max-sm:z-30 max-sm:border-t max-sm:bg-surface max-sm:p-3">
      <Button variant="ghost" size="sm" className="mr-auto" title="Clear the selection" onClick={onClear}>
        {formatCount(ids.length)} selected <X />
      </Button>
      <ConfirmDialog
        trigger={
          <Button>
            <Trash2 /> Delete
          </Button>
        }
        title={`Delete ${formatCountOf(ids.length, "trace")}?`}
        description="The text and the uploaded files are deleted from this server. This cannot be undone."
        confirmLabel="Delete"
        onConfirm={remove}
      />
      <CompareLink ids={ids} label="Compare" />
    </div>
  );
}
