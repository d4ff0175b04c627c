import { forgetUnread } from "@/app/(app)/traces/(list)/actions";
import { Can } from "@/components/shell/can";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import { unreadSentence } from "@/lib/engine/billing/spend-words";
import { formatCount } from "@/lib/engine/format";
import type { UnreadList } from "@/lib/server/services/traces/unread";

export function UnreadFiles({ files, counts }: UnreadList) {
  const sentence = unreadSentence(counts);
  if (!sentence) return null;
  const unlisted = counts.failed + counts.skipped - files.length;
  return (
    <Notice tone={counts.failed > 0 ? "warn" : "info"}>
      <details>
        <summary className="cursor-pointer list-none">
          {sentence} <span className="whitespace-nowrap font-medium underline underline-offset-2">See which</span>
        </summary>
        <ul aria-label="Files that were not read" className="mt-2 grid gap-1.5">
          {files.map(({ key, name, error }) => (
            <li key={key}>
              <span className="font-medium">{name}</span>
              <span className="line-clamp-2 text-muted text-xs">{error}</span>
            </li>
          ))}
          {unlisted > 0 && <li className="text-muted">and {formatCount(unlisted)} more</li>}
        </ul>
        <Can atLeast="member">
          <div className="mt-3 flex flex-wrap items-center gap-x-3 gap-y-2">
            <ConfirmDialog
              trigger={{ label: "Stop counting them" }}
              verb="Stop counting"
              what="these files"
              description="This list is emptied, and totals no longer warn that the files are missing. No trace is deleted."
              onConfirm={forgetUnread.bind(null, {})}
            />
            <span className="text-muted">A good copy, uploaded under the same name, leaves this list by itself.</span>
          </div>
        </Can>
      </details>
    </Notice>
  );
}
