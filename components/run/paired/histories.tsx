import { ChevronRight } from "lucide-react";
import { Swatch, Swatched } from "@/components/charts/legend";
import type { Paged } from "@/components/run/rows";
import { Badge } from "@/components/ui/badge";
import { Card, Section } from "@/components/ui/card";
import { Pager } from "@/components/ui/pager";
import { formatCount, formatCountOf } from "@/lib/engine/format";
import { ARM_NAMES, ARMS, type ArmName, LEFT_OUT } from "@/lib/engine/lab/paired/arms";
import type { Outcome, Trial } from "@/lib/engine/lab/paired/trial";
import { REJECTION_LABELS } from "@/lib/engine/strategies/writing/reasons";
import type { TrialList } from "@/lib/server/services/runs/trials";
import { colorOf } from "./rows";

function Passage({ title, text, tokens }: { title: string; text: string; tokens: number }) {
  return (
    <div className="min-w-0">
      <p className="text-muted text-xs">{`${title}, ${formatCountOf(tokens, "token")}`}</p>
      <p className="wrap-anywhere mt-0.5 whitespace-pre-wrap">
        {text.trim() || (tokens > 0 ? "Its text is not stored." : "None")}
      </p>
    </div>
  );
}

function ArmOutcome({ arm, outcome }: { arm: ArmName; outcome: Outcome }) {
  return (
    <div className="grid gap-x-5 gap-y-2 border-t px-4 py-3 md:grid-cols-[8.5rem_1fr_1fr]">
      <div className="flex flex-wrap content-start items-center gap-x-2 gap-y-1 font-medium md:grid md:justify-items-start">
        <Swatched color={colorOf(arm)}>{ARMS[arm].label}</Swatched>
        {!outcome.rejection && outcome.correct !== null && (
          <Badge>{outcome.correct ? "Right answer" : "No right answer"}</Badge>
        )}
        {!outcome.rejection && outcome.next.cutOff && <Badge tone="warn">Cut off</Badge>}
      </div>
      <Passage title={outcome.rejection ? "Rejected text" : "Past reasoning"} {...outcome.past} />
      {outcome.rejection ? (
        <p className="wrap-anywhere">
          <Badge tone="warn">{REJECTION_LABELS[outcome.rejection.rejected]}</Badge> {outcome.rejection.detail}
        </p>
      ) : (
        <Passage title="Next reasoning" {...outcome.next} />
      )}
    </div>
  );
}

function History({ trial }: { trial: Trial }) {
  if (trial.leftOut) {
    return (
      <div className="wrap-anywhere py-2.5 pr-4 pl-10">
        <span className="mr-2 font-medium">{trial.name}</span> <Badge>Left out</Badge>
        <p className="text-muted text-xs">{`${LEFT_OUT[trial.leftOut.reason]}. ${trial.leftOut.detail}`}</p>
      </div>
    );
  }
  return (
    <details className="group">
      <summary className="flex cursor-pointer list-none flex-wrap items-center gap-x-2 gap-y-1 px-4 py-2.5 hover:bg-subtle/60">
        <ChevronRight className="size-4 shrink-0 text-muted group-open:rotate-90" />
        <span className="wrap-anywhere min-w-0 flex-1 basis-48 font-medium">{trial.name}</span>
        <span className="grid w-full grid-cols-5 gap-1 text-xs sm:w-96">
          {ARM_NAMES.map((arm) => {
            const outcome = trial.arms[arm];
            return (
              <span key={arm} title={ARMS[arm].label} className="flex items-center gap-1.5">
                <Swatch color={colorOf(arm)} />
                <span className="sr-only">{ARMS[arm].label}</span>
                {outcome.rejection ? <span className="text-muted">rejected</span> : formatCount(outcome.next.tokens)}
              </span>
            );
          })}
        </span>
      </summary>
      {ARM_NAMES.map((arm) => (
        <ArmOutcome key={arm} arm={arm} outcome={trial.arms[arm]} />
      ))}
    </details>
  );
}

export function Histories({ list, pageHref }: Paged<TrialList>) {
  if (list.rows.length === 0) return null;
  return (
    <Section
      id="histories"
      title="Histories"
      description="The tokens of the next reasoning under each variant. Open one to read the original beside its rewrites."
    >
      <Card className="divide-y text-[13px]">
        {list.rows.map(({ seed, trial }) => (
          <History key={seed} trial={trial} />
        ))}
      </Card>
      <Pager page={list.page} pages={list.pages} hrefOf={pageHref} />
    </Section>
  );
}
