"use client";

import { SearchX } from "lucide-react";
import { useState } from "react";
import { Can } from "@/components/shell/can";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Checkbox } from "@/components/ui/input";
import { Table, Th, Tr } from "@/components/ui/table";
import type { TraceList } from "@/lib/services/traces/list";
import { queryHref } from "./query-href";
import { SelectionActions } from "./selection-actions";
import { SortHeader } from "./sort-header";
import { TraceFilters } from "./trace-filters";
import { TraceRow } from "./trace-row";

type TraceTableProps = Pick<TraceList, "rows" | "query" | "pages"> & {
  /** The label of each format in the workspace, by id. */
  formats: Record<string, string>;
};

/** The selection outlives paging and filtering, so that one comparison can draw on several pages. */
export function TraceTable({ rows, query, pages, formats }: TraceTableProps) {
  const [selected, setSelected] = useState<string[]>([]);
  const select = (ids: string[], on: boolean) =>
    setSelected((current) => [...current.filter((id) => !ids.includes(id)), ...(on ? ids : [])]);
  const shown = rows.map(({ id }) => id);

  return (
    <div className="flex flex-col gap-3">
      <div className="top-0 z-10 -my-2 flex flex-wrap items-center justify-between gap-2 bg-canvas py-2 sm:sticky">
        <TraceFilters query={query} formats={formats} />
        <Can atLeast="member">
          <SelectionActions ids={selected} onClear={() => setSelected([])} />
        </Can>
      </div>
      <Card>
        {rows.length === 0 ? (
          <EmptyState icon={SearchX} title="No traces match" description="Try fewer words, or another format.">
            <ButtonLink href="/traces">Clear filters</ButtonLink>
          </EmptyState>
        ) : (
          <Table label="Traces">
            <thead>
              <Tr>
                <Can atLeast="member">
                  <Th className="pr-0">
                    <Checkbox
                      aria-label="Select all on this page"
                      checked={shown.every((id) => selected.includes(id))}
                      onChange={({ target }) => select(shown, target.checked)}
                    />
                  </Th>
                </Can>
                <SortHeader query={query} sort="title" label="Trace" />
                <Th className="max-lg:hidden">Model</Th>
                <SortHeader query={query} sort="calls" label="Calls" className="max-sm:hidden" />
                <SortHeader query={query} sort="input" label="Input tokens" className="max-sm:hidden" />
                <SortHeader query={query} sort="peak" label="Peak prompt" className="max-xl:hidden" />
                <SortHeader query={query} sort="cost" label="Cost" />
                <SortHeader query={query} sort="started" label="Started" className="max-md:hidden" />
                <SortHeader query={query} sort="added" label="Added" className="max-xl:hidden" />
              </Tr>
            </thead>
            <tbody>
              {rows.map((trace) => (
                <TraceRow
                  key={trace.id}
                  trace={trace}
                  formatLabel={formats[trace.format] ?? trace.format}
                  query={query}
                  selected={selected.includes(trace.id)}
                  onSelect={(on) => select([trace.id], on)}
                />
              ))}
            </tbody>
          </Table>
        )}
      </Card>
      {pages > 1 && <Pager query={query} pages={pages} />}
    </div>
  );
}

function Pager({ query, pages }: Pick<TraceList, "query" | "pages">) {
  const { page } = query;
  return (
    <nav aria-label="Pages" className="flex items-center gap-2">
      <p className="mr-auto text-[13px] text-muted">
        Page {page} of {pages}
      </p>
      {page > 1 && (
        <ButtonLink size="sm" href={queryHref(query, { page: page - 1 })}>
          Previous
        </ButtonLink>
      )}
      {page < pages && (
        <ButtonLink size="sm" href={queryHref(query, { page: page + 1 })}>
          Next
        </ButtonLink>
      )}
    </nav>
  );
}
