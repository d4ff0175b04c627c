import { Laptop } from "lucide-react";
import { SetUpMachine } from "@/components/machines/set-up-machine";
import { Can } from "@/components/shell/can";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { type Column, MINOR, TableSection } from "@/components/ui/table";
import { formatCount, formatCountOf, formatDateTime } from "@/lib/engine/format";
import { listMachines, type MachineRow } from "@/lib/server/services/machines/list";
import { load } from "@/lib/server/web/page";
import { forgetMachine } from "./actions";

export const metadata = { title: "Machines" };

function ago(date: Date): string {
  const minutes = Math.floor((Date.now() - date.getTime()) / 60_000);
  if (minutes < 60) return minutes < 1 ? "Just now" : `${minutes} min ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 24 ? formatCountOf(hours, "hour") : formatCountOf(Math.floor(hours / 24), "day")} ago`;
}

const COLUMNS: Column<MachineRow>[] = [
  {
    title: "Machine",
    isRowHeader: true,
    className: "wrap-anywhere font-medium",
    value: ({ name, isOutdated }) => (
      <>
        {name}
        {isOutdated && <span className="block font-normal text-muted text-xs">Out of date: run the command again</span>}
      </>
    ),
  },
  { title: "Person", text: true, className: "wrap-anywhere", value: ({ person }) => person },
  { title: "Sends", text: true, ...MINOR, value: ({ figuresOnly }) => (figuresOnly ? "Figures only" : "Masked text") },
  { title: "Logs sent", ...MINOR, value: ({ logs }) => formatCount(logs) },
  {
    title: "Last sync",
    value: ({ lastSyncAt }) => ago(lastSyncAt),
    hover: ({ lastSyncAt }) => formatDateTime(lastSyncAt),
  },
  {
    title: <span className="sr-only">Remove</span>,
    className: "w-0 py-0 max-sm:pl-0",
    value: ({ id, name }) => (
      <Can atLeast="member">
        <ConfirmDialog
          verb="Remove"
          what="this machine"
          name={name}
          description="Its traces stay, and it comes back if it syncs again. To stop it, revoke its key under API keys."
          onConfirm={forgetMachine.bind(null, { id })}
        />
      </Can>
    ),
  },
];

export default async function MachinesPage() {
  const machines = await load(listMachines, {});
  const people = formatCountOf(new Set(machines.map(({ person }) => person)).size, "person", "people");
  const reported =
    machines.length > 0 ? `Logs arrive from ${people} on ${formatCountOf(machines.length, "machine")}. ` : "";
  return (
    <>
      <TableSection
        title="Machines"
        description={`${reported}Each sends what is new in its agents' logs, with secrets masked before they leave.`}
        actions={<SetUpMachine primary />}
        rows={machines}
        keyOf={({ id }) => id}
        columns={COLUMNS}
        empty={{
          icon: Laptop,
          title: "No machine has reported yet",
          description: "Give a developer one command, and their machine appears here.",
        }}
      />
      <AutoRefresh everyMs={10_000} />
    </>
  );
}
