import { Badge } from "@/components/ui/badge";
import { MaybeLink } from "@/components/ui/link";
import { type Column, MINOR, TableSection } from "@/components/ui/table";
import { formatCount } from "@/lib/engine/format";
import { isCounted } from "@/lib/engine/plan/changes/follow";
import { SIGNS, STATUS_NAMES } from "@/lib/engine/plan/changes/words";
import { formatAbout } from "@/lib/engine/plan/words";
import { formatDay } from "@/lib/reports/review/period";
import type { ChangeView } from "@/lib/server/services/changes/list";

type Person = ChangeView["people"][number];

const COLUMNS: Column<Person>[] = [
  {
    title: "Person",
    isRowHeader: true,
    value: ({ name }) => name ?? "No person",
    note: ({ exampleTraceId }) =>
      exampleTraceId && (
        <MaybeLink href={`/traces/${exampleTraceId}`} className="link whitespace-nowrap">
          See a trace
        </MaybeLink>
      ),
  },
  {
    title: "Status",
    text: true,
    value: ({ status }) => (
      <Badge
        tone={
          status === "adopted" || status === "partly"
            ? "accent"
            : status === "not-adopted" || status === "went-back"
              ? "warn"
              : "neutral"
        }
      >
        {STATUS_NAMES[status]}
      </Badge>
    ),
    note: ({ since }) => since && `First seen ${formatDay(since)}`,
  },
  { title: "Old setting", text: true, from: "md", className: "text-muted", value: ({ before }) => before ?? "–" },
  {
    title: "New",
    explanation: "Traces since the date that show the new setting.",
    from: "sm",
    value: ({ traces }) => formatCount(traces.new),
  },
  {
    title: "Old",
    explanation: "Traces since the date that show another setting.",
    from: "sm",
    value: ({ traces }) => formatCount(traces.old),
  },
  {
    title: "Neither",
    explanation: "Traces that would look the same under either.",
    ...MINOR,
    value: ({ traces }) => formatCount(traces.silent),
  },
];

const SAVED: Column<Person> = { title: "Saved", value: ({ savedUsd }) => (savedUsd ? formatAbout(savedUsd.mid) : "–") };

export function Adoption({ change: { people, setting, verdict, agent, generated } }: { change: ChangeView }) {
  if (verdict === "pending" || verdict === "invisible") return null;
  return (
    <TableSection
      title="Who has adopted it"
      badge={generated ? "Generated" : "Recorded"}
      description={SIGNS[setting.kind]}
      rows={people}
      columns={[...COLUMNS, isCounted(verdict) && SAVED]}
      rowClassName="align-top"
      empty={`No trace of ${agent} has begun since that date.`}
    />
  );
}
