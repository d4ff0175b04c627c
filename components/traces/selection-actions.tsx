import { GitCompareArrows, Trash2, X } from "lucide-react";
import { compareTraces, removeTraces } from "@/app/(app)/traces/(list)/actions";
import { ActionButton } from "@/components/ui/action-button";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useRouter } from "@/components/ui/navigation";
import { formatCount, formatCountOf } from "@/lib/engine/format";
import type { TraceList } from "@/lib/server/services/traces/list";
import { GiveDialog, TagDialog } from "./selection-dialogs";
import { useUploads } from "./upload/upload-provider";
import type { useSelection } from "./use-selection";

type SelectionActionsProps = ReturnType<typeof useSelection> & Pick<TraceList, "people">;

export function SelectionActions(props: SelectionActionsProps) {
  const { all, listed, matching, people, selectAll, clear, clearListed } = props;
  const router = useRouter();
  const { recheck } = useUploads();
  const hidden = all.count - listed.count;
  const changed = {
    selection: listed.selection,
    counted: formatCountOf(listed.count, "trace"),
    spared: hidden > 0 ? ` This leaves out ${formatCountOf(hidden, "selected trace")} that the filter hides.` : "",
  };

  async function remove() {
    const result = await removeTraces({ selection: listed.selection, atMost: listed.count });
    if (result.ok) {
      clearListed();
      recheck();
    } else router.refresh();
    return result;
  }

  return (
    <section
      aria-label="Selection"
      className="fixed inset-x-0 bottom-0 z-30 mx-auto flex flex-wrap items-center gap-2 border-line-strong border-t bg-surface p-3 shadow-xl md:bottom-4 md:w-fit md:rounded-xl md:border md:p-2"
    >
      <div className="mr-auto flex items-center max-sm:w-full max-sm:justify-between">
        <Button variant="ghost" size="sm" className="text-ink" title="Clear the selection" onClick={clear}>
          {formatCount(all.count)} selected{hidden > 0 && `, ${formatCount(hidden)} hidden`} <X />
        </Button>
        {listed.count < matching && (
          <Button variant="ghost" size="sm" className="text-accent" onClick={selectAll}>
            Select all {formatCount(matching)}
          </Button>
        )}
      </div>
      {listed.count > 0 && (
        <>
          <TagDialog {...changed} />
          <GiveDialog {...changed} people={people} />
          <ConfirmDialog
            trigger={{ icon: <Trash2 />, label: "Delete" }}
            what={changed.counted}
            description={`The text and the uploaded files are deleted from this server. This cannot be undone.${changed.spared}`}
            onConfirm={remove}
          />
        </>
      )}
      <ActionButton
        variant="primary"
        size="sm"
        className="max-sm:flex-1"
        action={() => compareTraces({ selection: all.selection })}
      >
        <GitCompareArrows /> Compare{hidden > 0 && ` ${formatCount(all.count)}`}
      </ActionButton>
    </section>
  );
}
