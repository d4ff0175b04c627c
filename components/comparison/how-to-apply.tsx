import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card, Section } from "@/components/ui/card";
import { Anchor } from "@/components/ui/navigation";
import { Snippet } from "@/components/ui/snippet";
import { formatCountOf } from "@/lib/engine/format";
import type { Advice, OwnChange } from "@/lib/engine/plan/advice";
import type { Claim } from "@/lib/engine/plan/claim";
import { stepsToImplement } from "@/lib/engine/plan/instructions";
import { describeSaving } from "@/lib/engine/plan/sentence";

function Option({ badge, claim, children }: { badge: ReactNode; claim: Claim; children: ReactNode }) {
  return (
    <div className="grid break-inside-avoid gap-x-8 gap-y-3 p-4 md:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
      <div>
        {badge}
        <h3 className="mt-2 font-semibold">{claim.label}</h3>
        <p className="text-[13px]">{claim.detail}.</p>
        <p className="mt-1.5 text-[13px] text-muted">{describeSaving(claim)} Simulated.</p>
      </div>
      <div className="grid min-w-0 content-start gap-2 text-[13px]">{children}</div>
    </div>
  );
}

function Own({ change: { agent, traces, settings, best }, action }: { change: OwnChange; action: ReactNode }) {
  if (!best) {
    return (
      <div className="flex flex-wrap items-center justify-between gap-3 p-4 text-[13px]">
        <p className="max-w-3xl text-muted">
          <strong className="font-semibold text-ink">{agent}: keep what you have.</strong>{" "}
          {settings === 0
            ? "It can run none of the strategies here with its own settings."
            : `Of the ${formatCountOf(settings, "setting")} here that it can run by itself, none saves money and keeps enough facts on its ${formatCountOf(traces, "trace")}.`}
        </p>
        {action}
      </div>
    );
  }
  const { where, text, note, source } = best.recipe;
  return (
    <Option claim={best.claim} badge={<Badge tone="accent">In {agent} today, with no code</Badge>}>
      <Snippet caption={where} text={text} />
      <p className="text-muted">
        {note}{" "}
        <Anchor href={source} rel="noreferrer" target="_blank" className="link">
          Its documentation
        </Anchor>
      </p>
    </Option>
  );
}

/** `search` offers to try the agents' own settings, in a comparison that has not. */
export function HowToApply({ advice: { ownChanges, customCode }, search }: { advice: Advice; search?: ReactNode }) {
  return (
    <Section
      id="apply"
      title="How to apply it"
      description="First what your agent can do with its own settings, then the best that needs code. Try it on real tasks first."
    >
      <Card className="divide-y">
        {ownChanges.map((change, index) => (
          <Own
            key={change.agent}
            change={change}
            action={index === ownChanges.findIndex(({ best }) => !best) && search}
          />
        ))}
        {customCode && (
          <Option claim={customCode} badge={<Badge>With custom code</Badge>}>
            <ol className="grid list-decimal gap-1 pl-5 marker:text-muted">
              {stepsToImplement(customCode.spec).map((step) => (
                <li key={step}>{step}</li>
              ))}
            </ol>
            <Snippet caption="Its spec, to replay it on other traces" text={customCode.spec} />
          </Option>
        )}
        {!customCode && (
          <p className="p-4 text-[13px] text-muted">
            <strong className="font-semibold text-ink">Custom code: keep what you have.</strong> No strategy here that
            needs code saves money and keeps enough facts.
          </p>
        )}
      </Card>
    </Section>
  );
}
