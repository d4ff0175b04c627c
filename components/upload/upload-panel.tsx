"use client";

import { Check, CircleAlert, CircleDashed, CopyCheck, LoaderCircle, X } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { CompareLink } from "@/components/traces/compare-link";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Progress } from "@/components/ui/progress";
import { formatCount, formatCountOf, formatPercent, formatUsd } from "@/lib/format";
import type { FileResult } from "@/lib/services/traces/upload";
import { sumKnown } from "@/lib/trace/usage";
import { type Upload, useUploads } from "./upload-provider";

const OUTCOMES = { imported: "imported", duplicate: "already here", failed: "failed" };

export function UploadPanel() {
  const { uploads, cancel, dismiss } = useUploads();
  if (uploads.length === 0) return null;

  const open = uploads.filter(({ results }) => !results);
  const done = uploads.length - open.length;
  // Sending is half of a file's work, and importing is the other half.
  const progress = (done + open.reduce((sum, { sent }) => sum + (sent ?? 0) / 2, 0)) / uploads.length;
  const results = uploads
    .flatMap(({ id, results }) => (results ?? []).map((result, index) => ({ key: `${id}.${index}`, result })))
    .sort((a, b) => Number(b.result.status === "failed") - Number(a.result.status === "failed"));
  const traceIds = new Set(
    results.flatMap(({ result }) => ("traces" in result ? result.traces : [])).map(({ id }) => id),
  );

  return (
    <Card>
      <div className="flex min-h-12 flex-wrap items-center gap-x-4 gap-y-1 border-b py-1.5 pr-2 pl-4">
        <p role="status" className="font-medium">
          {open.length > 0
            ? `${formatCount(done)} of ${formatCountOf(uploads.length, "file")} done`
            : tally(results.map(({ result }) => result))}
        </p>
        {open.length > 0 ? (
          <>
            <Progress value={progress} label="Upload" className="flex-1" />
            <Button variant="ghost" size="sm" onClick={cancel}>
              Cancel
            </Button>
          </>
        ) : (
          <div className="ml-auto flex items-center gap-2">
            {traceIds.size > 0 && <CompareLink ids={[...traceIds]} label="Compare strategies" size="sm" />}
            <Button variant="ghost" size="icon" aria-label="Dismiss" onClick={dismiss}>
              <X />
            </Button>
          </div>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus */}
      <ul aria-label="Uploaded files" tabIndex={0} className="max-h-64 divide-y overflow-y-auto text-[13px]">
        {open.map((upload) => (
          <OpenRow key={upload.id} {...upload} />
        ))}
        {results.map(({ key, result }) => (
          <ResultRow key={key} result={result} />
        ))}
      </ul>
    </Card>
  );
}

function tally(results: FileResult[]): string {
  return Object.entries(OUTCOMES)
    .map(([status, label]) => ({ label, count: results.filter((result) => result.status === status).length }))
    .filter(({ count }) => count > 0)
    .map(({ count, label }) => `${formatCount(count)} ${label}`)
    .join(", ");
}

function OpenRow({ name, sent }: Upload) {
  if (sent === null) return <Row icon={<CircleDashed />} name={name} state="Waiting" />;
  const state = sent < 1 ? `Sending ${formatPercent(sent)}` : "Importing";
  return <Row icon={<LoaderCircle className="animate-spin" />} name={name} state={state} />;
}

function ResultRow({ result }: { result: FileResult }) {
  if (result.status === "failed") {
    const cause = <p className="text-worse">{result.error}</p>;
    return <Row icon={<CircleAlert className="text-worse" />} name={result.name} state="Failed" detail={cause} />;
  }
  const { traces } = result;
  const only = traces.length === 1 ? traces[0] : undefined;
  const href = only ? `/traces/${only.id}` : `/traces?${new URLSearchParams({ q: result.name })}`;
  const name = (
    <Link href={href} prefetch={false} className="hover:underline">
      {result.name}
    </Link>
  );
  if (result.status === "duplicate") return <Row icon={<CopyCheck />} name={name} state="Already here" />;

  const size = only ? formatCountOf(only.calls, "call") : formatCountOf(traces.length, "trace");
  const warnings = [...new Set(traces.flatMap((trace) => trace.warnings))];
  return (
    <Row
      icon={<Check className="text-accent" />}
      name={name}
      state={`${size} · ${formatUsd(sumKnown(traces.map((trace) => trace.costUsd)))}`}
      detail={warnings.length > 0 && <p className="line-clamp-2 text-muted">{warnings.join(" ")}</p>}
    />
  );
}

function Row({ icon, name, state, detail }: { icon: ReactNode; name: ReactNode; state: string; detail?: ReactNode }) {
  return (
    <li className="grid grid-cols-[1rem_minmax(0,1fr)_auto] items-center gap-x-2.5 gap-y-0.5 px-4 py-2">
      <span className="text-muted *:size-4">{icon}</span>
      <span className="truncate">{name}</span>
      <span className="text-muted">{state}</span>
      {detail && <div className="wrap-anywhere col-span-2 col-start-2 text-xs">{detail}</div>}
    </li>
  );
}
