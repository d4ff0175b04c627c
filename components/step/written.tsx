import { Badge } from "@/components/ui/badge";
import { Card, Section } from "@/components/ui/card";
import { formatCount, formatCountOf, formatDuration } from "@/lib/engine/format";
import type { Writing } from "@/lib/engine/replay/step-view/writings";
import { REJECTION_LABELS } from "@/lib/engine/strategies/writing/reasons";
import { Pane } from "./state-and-patch";

const LOOKS = {
  reasoning: { original: "Original reasoning", written: "Rewrite", kept: "The original stays." },
  summary: { original: "Original history", written: "Summary", kept: "The history stays." },
  state: { original: "Old state and new step", written: "New state", kept: "The old state stays." },
};

function WrittenCard({ writing, suffix }: { writing: Writing; suffix: string }) {
  const { task, original, reply, written, timeMs } = writing;
  const look = LOOKS[task];
  const rejected = "rejected" in written;
  const size = ({ tokens }: { tokens: number }) => formatCountOf(tokens, "token");
  return (
    <Card>
      <p className="wrap-anywhere flex flex-wrap items-center gap-2 border-b px-4 py-2.5 text-[13px] text-muted">
        {rejected ? <Badge tone="warn">Rejected</Badge> : <Badge>Accepted</Badge>}
        {rejected && `${REJECTION_LABELS[written.rejected]}. ${written.detail} ${look.kept} `}
        It took {formatDuration(timeMs)}.
      </p>
      <div className="grid grid-cols-1 divide-y lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none lg:divide-x lg:divide-y-0">
        <Pane title={look.original + suffix} note={size(original)} text={original.text} />
        {(rejected || task === "state") && (
          <Pane
            title={(task === "state" ? "Patch" : look.written) + suffix}
            note={rejected ? "not used" : "null deletes a key"}
            text={reply || "The reply held no text."}
          />
        )}
        {!rejected && <Pane title={look.written + suffix} note={size(written)} text={written.text} />}
      </div>
    </Card>
  );
}

export function Written({ writings, step }: { writings: Writing[]; step: number }) {
  const at = writings[0]?.step;
  if (at === undefined) return null;

  return (
    <Section
      title="What the summarising model wrote"
      description={
        at === step
          ? "A model wrote this just before the call, from earlier steps only."
          : `Nothing was written for this call. This is the last text before it, from step ${formatCount(at + 1)}.`
      }
    >
      {writings.map((writing, index) => (
        <WrittenCard key={index} writing={writing} suffix={writings.length > 1 ? ` ${index + 1}` : ""} />
      ))}
    </Section>
  );
}
