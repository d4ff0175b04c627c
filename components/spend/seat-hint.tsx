import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { formatCountOf } from "@/lib/engine/format";
import { agentName } from "@/lib/reports/review/labels";
import type { Overview } from "@/lib/server/services/overview/get";
import { listPeople } from "@/lib/server/services/people/list";
import { load } from "@/lib/server/web/page";
import { SETTINGS } from "./href";

/** Use under a subscription passes for cash until it has a seat, so the page says where the logs name one. */
export async function SeatHint({ overview: { by } }: { overview: Overview }) {
  const isShown = (dimension: "person" | "agent", id: string) => by[dimension].some((group) => group.id === id);
  const hints = (await load(listPeople, {}))
    .filter(({ id }) => isShown("person", id))
    .flatMap(({ name, seatHints }) =>
      seatHints.flatMap(({ agent }) => (isShown("agent", agent) ? { name, agent } : [])),
    );
  const [first] = hints;
  if (!first) return null;
  const whose = hints.length === 1 ? first.name : formatCountOf(hints.length, "person", "people");
  const agents = new Intl.ListFormat("en-GB").format(new Set(hints.map(({ agent }) => agentName(agent))));
  return (
    <Notice
      action={
        <ButtonLink size="sm" href={SETTINGS.people} className="print:hidden">
          See the seats
        </ButtonLink>
      }
    >
      The {agents} logs of {whose} name a subscription. Until they have a seat, that use counts as cash here.
    </Notice>
  );
}
