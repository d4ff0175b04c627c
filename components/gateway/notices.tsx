import { Notice } from "@/components/ui/notice";
import { formatCountOf } from "@/lib/engine/format";
import type { ExperimentDetail } from "@/lib/server/services/experiments/get";
import { CapDialog } from "./cap-dialog";
import { capWarning } from "./caps";

/** What stops the team's work, or is about to, and what the figures lack. */
export function Notices({ id, status, agent, provider, cap, spending, unrecordedCalls }: ExperimentDetail) {
  const isOpen = status !== "ended";
  const warning = isOpen && capWarning(cap);
  return (
    <div className="grid gap-2 empty:hidden">
      {status === "paused" && <Notice>Conversations under way go on. New ones are refused until you resume.</Notice>}
      {provider === null && isOpen && (
        <Notice tone="error">The connection {agent.connection.name} was deleted, so every request is refused.</Notice>
      )}
      {warning && (
        <Notice tone={warning.isRefusing ? "error" : "warn"} action={<CapDialog {...{ id, cap, spending }} />}>
          {warning.text}
        </Notice>
      )}
      {unrecordedCalls > 0 && (
        <Notice tone="warn">
          {formatCountOf(unrecordedCalls, "call")} went to the provider unchanged and unrecorded while the database
          failed. That cost is on your invoice, and in no figure here.
        </Notice>
      )}
    </div>
  );
}
