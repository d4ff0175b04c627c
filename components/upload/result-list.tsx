import { Check, CircleAlert, CircleMinus, CopyCheck, RefreshCw } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatCountOf, formatUsd } from "@/lib/format";
import type { FileResult } from "@/lib/services/traces/upload";
import { sumKnown } from "@/lib/trace/usage";

/** What may need the user's attention comes first. */
const ORDER: FileResult["status"][] = ["failed", "skipped", "updated", "imported", "duplicate"];

export function ResultList({ results }: { results: FileResult[] }) {
  const sorted = [...results.entries()].sort(([, a], [, b]) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus
    <ul aria-label="Uploaded files" tabIndex={0} className="max-h-56 divide-y overflow-y-auto text-[13px]">
      {sorted.map(([key, result]) => (
        <ResultRow key={key} result={result} />
      ))}
    </ul>
  );
}

function ResultRow({ result }: { result: FileResult }) {
  if ("error" in result) {
    const { name, status, error } = result;
    return status === "failed" ? (
      <Row
        icon={<CircleAlert className="text-worse" />}
        name={name}
        state="Failed"
        detail={<p className="text-worse">{error}</p>}
      />
    ) : (
      <Row icon={<CircleMinus />} name={name} state="Skipped" detail={<Note text={error} />} />
    );
  }
  const { traces } = result;
  if (traces.length === 0) return <Row icon={<Check />} name={result.name} state="Kept for its trajectory" />;
  const only = traces.length === 1 ? traces[0] : undefined;
  const href = only ? `/traces/${only.id}` : `/traces?${new URLSearchParams({ q: result.name })}`;
  const name = (
    <Link href={href} prefetch={false} className="hover:underline">
      {result.name}
    </Link>
  );
  if (result.status === "duplicate") return <Row icon={<CopyCheck />} name={name} state="Already here" />;

  const size = only ? formatCountOf(only.calls, "call") : formatCountOf(traces.length, "trace");
  const state = `${size} · ${formatUsd(sumKnown(traces.map((trace) => trace.costUsd)))}`;
  const warnings = [...new Set(traces.flatMap((trace) => trace.warnings))];
  const updated = result.status === "updated";
  return (
    <Row
      icon={updated ? <RefreshCw className="text-accent" /> : <Check className="text-accent" />}
      name={name}
      state={updated ? `Updated · ${state}` : state}
      detail={warnings.length > 0 && <Note text={warnings.join(" ")} />}
    />
  );
}

function Note({ text }: { text: string }) {
  return (
    <p title={text} className="line-clamp-2 text-muted">
      {text}
    </p>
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
