import { MaybeLink } from "@/components/ui/link";
import { type Column, Table } from "@/components/ui/table";
import { formatCount, formatPercent } from "@/lib/engine/format";
import type { Verdict } from "@/lib/engine/plan/changes/shape";
import type { Spread } from "@/lib/engine/plan/shape";
import { formatAbout, formatDollars, formatShares } from "@/lib/engine/plan/words";
import type { Range } from "@/lib/engine/range";
import { changeHref } from "./href";
import { describeScope, VerdictBadge } from "./state";

interface Row extends Record<"id" | "title" | "agent" | "day", string> {
  audience?: string[];
  verdict: Verdict;
  adopters: number;
  people: number;
  predicted: Range | null;
  /** Of the adopters' bill. */
  realised?: number | null;
  savedUsd: Spread | null;
}

const NONE = <span className="text-muted">–</span>;

const REALISED: Column<Row> = {
  title: "Realised",
  explanation: "The share that it took off its adopters’ bill, for the same work.",
  from: "md",
  value: ({ realised }) => (realised == null ? NONE : formatPercent(realised)),
};

export function ChangesTable({ rows }: { rows: Row[] }) {
  const columns: (Column<Row> | false)[] = [
    {
      title: "Change",
      className: "wrap-anywhere",
      value: ({ id, title }) => (
        <MaybeLink href={changeHref(id)} className="link font-medium">
          {title}
        </MaybeLink>
      ),
      note: (row) => (
        <>
          {describeScope(row)}
          <div className="mt-1 sm:hidden">
            <VerdictBadge {...row} />
          </div>
        </>
      ),
    },
    { title: "Result", text: true, from: "sm", value: (row) => <VerdictBadge {...row} /> },
    {
      title: "Adopted by",
      from: "sm",
      value: ({ adopters, people }) => (people > 0 ? `${formatCount(adopters)} of ${formatCount(people)}` : NONE),
    },
    { title: "Predicted", from: "md", value: ({ predicted }) => (predicted ? formatShares(predicted) : NONE) },
    rows.some(({ realised }) => realised !== undefined) && REALISED,
    {
      title: "Saved",
      value: ({ savedUsd }) => (savedUsd ? <span className="font-semibold">{formatAbout(savedUsd.mid)}</span> : NONE),
      note: ({ savedUsd }) => savedUsd && `likely ${formatDollars(savedUsd)}`,
    },
  ];
  return <Table label="Changes made" rows={rows} columns={columns} keyOf={({ id }) => id} rowClassName="align-top" />;
}
