import { Pencil, Plus } from "lucide-react";
import { dropSeat } from "@/app/(app)/settings/people/actions";
import { Can } from "@/components/shell/can";
import { IconButton } from "@/components/ui/button";
import { ListSection } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { formatUsd } from "@/lib/engine/format";
import { FORMATS } from "@/lib/engine/importers";
import { agentName } from "@/lib/reports/review/labels";
import { formatDay, formatPeriod } from "@/lib/reports/review/period";
import type { Person } from "@/lib/server/services/people/list";
import { ListRow } from "./list-row";
import { SeatDialog } from "./seat-dialog";

export function Seats({ people }: { people: Person[] }) {
  const used = new Set(people.flatMap(({ agents }) => agents.map(({ agent }) => agent)));
  const usedFirst = FORMATS.toSorted((a, b) => Number(used.has(b.id)) - Number(used.has(a.id)));
  const choices = {
    people: people.map(({ id, name }) => ({ id, name })),
    agents: usedFirst.map(({ id, label }) => ({ id, name: label })),
  };
  const held = people.flatMap(({ name, seats }) =>
    seats.map((seat) => {
      const { id, agent, monthlyUsd, from, until } = seat;
      const days = until ? formatPeriod({ from, to: until }) : `Since ${formatDay(from)}`;
      const which = `${name}’s seat for ${agentName(agent)}`;
      return (
        <ListRow key={id} title={`${name}, ${agentName(agent)}`} detail={`${formatUsd(monthlyUsd)} a month · ${days}`}>
          <Can atLeast="member">
            <SeatDialog trigger={<IconButton icon={Pencil} label={`Change ${which}`} />} {...choices} seat={seat} />
            <ConfirmDialog
              what="this seat"
              name={which}
              description="All the use that it covered will count as cash, past months included. To end a seat, give it a last day."
              onConfirm={dropSeat.bind(null, { id })}
            />
          </Can>
        </ListRow>
      );
    }),
  );
  const hinted = people.flatMap(({ id, name, seatHints }) =>
    seatHints.map(({ agent, plan }) => (
      <ListRow
        key={`${id} ${agent}`}
        title={`${name}, ${agentName(agent)}`}
        detail={`Their logs name the plan “${plan}”. Until they have a seat, this use counts as cash.`}
      >
        <Can atLeast="member">
          <SeatDialog trigger={{ label: "Add their seat" }} {...choices} seat={{ personId: id, agent }} />
        </Can>
      </ListRow>
    )),
  );
  return (
    <ListSection
      title="Seats"
      label="Seats"
      description="A subscription that covers a person’s use of one agent. Spend shows that use apart from cash, beside the seat’s price."
      actions={
        people.length > 0 && (
          <Can atLeast="member">
            <SeatDialog trigger={{ icon: <Plus />, label: "Add seat" }} {...choices} />
          </Can>
        )
      }
    >
      {[...held, ...hinted]}
    </ListSection>
  );
}
