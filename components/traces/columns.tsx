import { ArrowDown, ArrowUp } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { MaybeLink } from "@/components/ui/link";
import { type Column, dateCells, tokenCells } from "@/components/ui/table";
import { formatSpend } from "@/lib/engine/billing/spend-words";
import { formatCount, formatTokens } from "@/lib/engine/format";
import type { TraceList, TraceQuery, TraceSort } from "@/lib/server/services/traces/list";
import { queryHref } from "./query-href";

export type TraceRow = TraceList["rows"][number];
/** `formats` holds the label of each format in the workspace, by id. */
export type ListContext = Pick<TraceList, "query" | "people" | "teams" | "projects"> & {
  formats: Record<string, string>;
};

const TAGS_SHOWN = 3;

/** A heading that sorts the list by its column. */
function sortedBy(query: TraceQuery, sort: TraceSort, label: string): Pick<Column<TraceRow>, "title" | "head"> {
  const numeric = sort !== "title";
  const active = query.sort === sort;
  const ascending = query.order === "asc";
  const order = (active ? ascending : numeric) ? "desc" : "asc";
  const Arrow = ascending ? ArrowUp : ArrowDown;
  const look = cn(
    "inline-flex items-center gap-1 rounded py-1 align-middle hover:text-ink",
    numeric && "flex-row-reverse",
    active && "text-ink",
  );
  return {
    head: { "aria-sort": active ? `${query.order}ending` : undefined },
    title: (
      <MaybeLink href={queryHref(query, { sort, order })} scroll={false} className={look}>
        {label}
        {active && <Arrow className="size-3" />}
      </MaybeLink>
    ),
  };
}

function Title({ trace, query, people, projects }: ListContext & { trace: TraceRow }) {
  const title = trace.title ?? trace.name;
  const tags = Object.entries(trace.tags).map(([key, value]) => `${key}=${value}`);
  const person = people.length > 1 && people.find(({ id }) => id === trace.personId)?.name;
  const project = projects.find(({ id }) => id === trace.projectId)?.name;
  return (
    <>
      <div className="flex items-center gap-2">
        <MaybeLink
          href={`/traces/${trace.id}`}
          title={title}
          className="truncate font-medium text-sm leading-6 hover:underline"
        >
          {title}
        </MaybeLink>
        {trace.generated && <Badge tone="accent">Generated</Badge>}
        {trace.outcome === 1 && <Badge className="max-sm:hidden">Solved</Badge>}
        {trace.outcome === 0 && <Badge className="max-sm:hidden">Not solved</Badge>}
      </div>
      <div className="flex items-center gap-x-1.5 text-muted text-xs">
        <span className="truncate" title={trace.name}>
          {[person, project, trace.title !== null && trace.name].filter(Boolean).join(" · ")}
        </span>
        {tags.slice(0, TAGS_SHOWN).map((tag) => (
          <MaybeLink key={tag} href={queryHref(query, { tag })} className="min-w-0 py-0.5 max-md:hidden">
            <Badge className="block max-w-40 truncate font-normal leading-5 hover:text-ink">{tag}</Badge>
          </MaybeLink>
        ))}
        {tags.length > TAGS_SHOWN && <span className="max-md:hidden">+{tags.length - TAGS_SHOWN}</span>}
      </div>
    </>
  );
}

function Cost({ inputTokens, costUsd, unpricedCalls, undercountCalls }: TraceRow) {
  const cost =
    inputTokens === null
      ? "no usage"
      : formatSpend(costUsd, { unpricedCalls, undercount: { calls: undercountCalls } }, "≥");
  return <span className={costUsd === null ? "text-muted" : "font-medium"}>{cost}</span>;
}

export function traceColumns(context: ListContext): Column<TraceRow>[] {
  const by = sortedBy.bind(null, context.query);
  return [
    {
      ...by("title", "Trace"),
      text: true,
      className: "w-full max-w-0",
      value: (trace) => <Title {...context} trace={trace} />,
    },
    {
      title: "Model",
      text: true,
      from: "lg",
      className: "whitespace-nowrap",
      hover: ({ models }) => models.join(", "),
      value: ({ models: [model, ...others] }) => (
        <div className="max-w-48 truncate leading-6">
          {model ?? <span className="text-muted">Unknown model</span>}
          {others.length > 0 && <span className="text-muted"> +{others.length}</span>}
        </div>
      ),
      note: ({ format }) => context.formats[format] ?? format,
    },
    { ...by("calls", "Calls"), from: "sm", value: ({ calls }) => formatCount(calls) },
    { ...by("input", "Input tokens"), from: "sm", ...tokenCells(({ inputTokens }) => inputTokens) },
    { ...by("peak", "Peak prompt"), from: "xl", value: ({ peakPromptTokens }) => formatTokens(peakPromptTokens) },
    { ...by("cost", "Cost"), value: (trace) => <Cost {...trace} /> },
    { ...by("started", "Started"), from: "md", ...dateCells(({ startedAt }) => startedAt) },
    { ...by("added", "Added"), from: "xl", ...dateCells(({ createdAt }) => createdAt) },
  ];
}
