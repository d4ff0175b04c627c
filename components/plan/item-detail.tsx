import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { MaybeLink } from "@/components/ui/link";
import { Anchor } from "@/components/ui/navigation";
import { Snippet } from "@/components/ui/snippet";
import { formatPercent } from "@/lib/engine/format";
import { stepsToImplement } from "@/lib/engine/plan/instructions";
import type { PlanItem } from "@/lib/engine/plan/shape";
import { formatAbout } from "@/lib/engine/plan/words";
import { anchorOf } from "./links";
import { Notes, PasteBox } from "./paste";

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="grid min-w-0 content-start gap-1.5">
      <p className="font-medium text-xs">{title}</p>
      {children}
    </div>
  );
}

function Source({ url, children }: { url: string; children: string }) {
  return (
    <Anchor href={url} rel="noreferrer" target="_blank" className="link w-fit">
      {children}
    </Anchor>
  );
}

interface ItemDetailProps {
  agent: string;
  item: PlanItem;
  notes: string[];
  linked: boolean;
}

export function ItemDetail({ agent, item, notes, linked }: ItemDetailProps) {
  const { tier, title, spec, source, evidence, traces, atMost } = item;
  return (
    <div id={anchorOf(agent, item)} className="grid scroll-mt-48 gap-x-8 gap-y-4 pt-2 pb-1 text-[13px] lg:grid-cols-2">
      <div className="grid min-w-0 content-start gap-2.5 empty:hidden">
        <PasteBox {...item} of={`${title} (${agent})`} />
        {notes.length > 0 && <Notes notes={notes} />}
        {source && <Source url={source}>Its documentation</Source>}
        {tier === 3 && spec && (
          <Part title="To build it in your own code">
            <ol className="grid list-decimal grid-cols-1 gap-1 pl-4 text-muted">
              {stepsToImplement(spec).map((step) => (
                <li key={step}>{step}</li>
              ))}
            </ol>
            <Snippet caption="Its spec" text={spec} />
          </Part>
        )}
      </div>
      <div className="grid min-w-0 content-start gap-4">
        {evidence.length > 0 && (
          <Part title="Evidence">
            {evidence.map(({ kind, text, source }) => (
              <p key={text} className="text-muted leading-relaxed">
                <Badge className="mr-1 capitalize">{kind}</Badge> {text}{" "}
                {source && <Source url={source.url}>{source.name}</Source>}
              </p>
            ))}
          </Part>
        )}
        {traces.length > 0 && (
          <Part title={atMost ? "Where it could save most" : "Where it saves most"}>
            <ul className="grid grid-cols-1 gap-1">
              {traces.map(({ id, name, usd, share }) => (
                <li key={id} className="flex justify-between gap-4">
                  <span className="truncate">
                    <MaybeLink href={linked && id && `/traces/${id}`} className="link">
                      {name}
                    </MaybeLink>
                  </span>
                  <span className="shrink-0 text-muted">
                    {usd !== null && `${formatAbout(usd)}, `}
                    {formatPercent(share)} of its cost
                  </span>
                </li>
              ))}
            </ul>
          </Part>
        )}
      </div>
    </div>
  );
}
