"use client";

import { Calculator, Search } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import {
  askSchemaDraft,
  askWriterEstimate,
  beginComparison,
  beginComparisonOfChoice,
} from "@/app/(app)/comparisons/actions";
import { type Connection, type ModelChoice, recipientOf } from "@/components/forms/model-choice";
import { QuoteForm } from "@/components/forms/quote-form";
import { SchemaEditor } from "@/components/forms/schema-editor";
import { toSetting, toSpec } from "@/components/forms/setting";
import { StrategyPicker } from "@/components/forms/strategy-picker";
import { TracePicker } from "@/components/forms/trace-picker";
import { WriterFields } from "@/components/forms/writer-fields";
import { Button } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { Input } from "@/components/ui/input";
import { TextLink } from "@/components/ui/link";
import { ErrorNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { formatCountOf } from "@/lib/engine/format";
import type { WriterPlan } from "@/lib/engine/replay/model-writer";
import type { Scenario } from "@/lib/engine/replay/scenario";
import type { FamilyForm } from "@/lib/engine/strategies/fields";
import { STATE_SCHEMAS } from "@/lib/engine/strategies/writing/state-schema";
import { sumKnown } from "@/lib/engine/trace/usage";
import type { Chosen, ChosenTrace, TraceChoice } from "@/lib/server/services/comparisons/choose-traces";
import type { CallQuote } from "@/lib/server/services/written/quote";
import { WhatIfFields } from "./what-if-fields";

interface ComparisonFormProps {
  traces: ChosenTrace[];
  rest: Chosen["rest"];
  choice: TraceChoice;
  /** The minimum of facts kept, in percent, at which the comparison opens. */
  floor?: number;
  families: FamilyForm[];
  models: string[];
  connections: Connection[];
  initial: { specs: string[]; scenario: Scenario; writer?: WriterPlan };
}

const KEEPS_STATE = ["state", "stateful"];

const WRITER = (
  <>
    Who writes the summaries, reasoning records and state patches of the strategies above. Connections are kept in{" "}
    <TextLink href="/settings/models">Settings</TextLink>.
  </>
);

function earlierChoice(plan: WriterPlan | undefined, connections: Connection[]): ModelChoice | null {
  if (!plan || !connections.some(({ id }) => id === plan.connection.id)) return null;
  return { connectionId: plan.connection.id, model: plan.model, settings: plan.settings };
}

export function ComparisonForm(props: ComparisonFormProps) {
  const { traces, rest, choice, floor, families, models, connections, initial } = props;
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [strategies, setStrategies] = useState(() => ({ settings: initial.specs.map(toSetting), budget: "" }));
  const [scenario, setScenario] = useState(initial.scenario);

  const [title, setTitle] = useState("");
  const [writer, setWriter] = useState(() => earlierChoice(initial.writer, connections));
  const [schema, setSchema] = useState(
    initial.writer?.schema[0] ? initial.writer.schema : STATE_SCHEMAS["coding-agent"].fields,
  );
  const [quoted, setQuoted] = useState<{ form: string; quote: CallQuote } | null>(null);
  const { run, pending, error, setError } = useAction();
  const connection = connections.find(({ id }) => id === writer?.connectionId);
  const { settings, budget } = strategies;
  const ticked = settings.filter((setting) => setting.ticked);
  const specs = ticked.map(toSpec);
  const keepsState = ticked.some(({ stages }) => stages.some(({ name }) => KEEPS_STATE.includes(name)));
  const traceIds = traces.map(({ id }) => id).filter((id) => !leftOut.includes(id));
  const offline = { traceIds, specs, scenario, budgetTokens: budget ? Number(budget) : undefined };
  const written = writer && { ...offline, writer: { ...writer, schema: keepsState ? schema : undefined } };
  // An estimate stands only for the very form that it was made for.
  const quote = quoted?.form === JSON.stringify(written) ? quoted.quote : null;

  const compare = `Compare ${formatCountOf(specs.length + 1, "strategy", "strategies")}`;

  function start(chosen: string[] | "search") {
    const request = { ...offline, title, specs: chosen };
    run(() =>
      rest.traces > 0
        ? beginComparisonOfChoice({ ...request, choice, leftOut }, floor)
        : beginComparison(request, floor),
    );
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!written) return start(specs);
    if (rest.traces > 0)
      return setError(`With a summarising model, choose at most ${traces.length} traces in the list of traces.`);
    run(
      () => askWriterEstimate(written),
      (value) => setQuoted({ form: JSON.stringify(written), quote: value }),
    );
  }

  return (
    <>
      <form onSubmit={submit} className="grid grid-cols-1 gap-8">
        <TracePicker traces={traces} rest={rest} leftOut={leftOut} onChange={setLeftOut} />
        <Card className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 border-accent/30 bg-accent-soft p-4">
          <div className="max-w-2xl flex-1 basis-72">
            <h2 className="font-semibold text-[15px] tracking-tight">Not sure what to try?</h2>
            <p className="mt-0.5 text-[13px] text-muted">
              A plan ranks what to change, safest saving first, and gives the text to paste into your agent.
              {writer && " It estimates summaries, and calls no model."}
            </p>
          </div>
          <Button variant="primary" disabled={pending} onClick={() => start("search")}>
            <Search /> Get a plan
          </Button>
        </Card>
        <StrategyPicker
          title="Or choose strategies"
          description="Each is set against what was recorded."
          families={families}
          value={strategies}
          onChange={(change) => setStrategies({ ...strategies, ...change })}
          historyTokens={sumKnown(
            [...traces.filter(({ id }) => !leftOut.includes(id)), rest].map((trace) => trace.peakPromptTokens),
          )}
        />
        <WriterFields
          description={WRITER}
          none="Estimated summaries (no model, free)"
          note={
            connection
              ? `${recipientOf(connection)} will see the traces' text. You get an estimate and set a cap first.`
              : "Excerpts take the place of written text. They are billed at their budget and count for no facts kept."
          }
          connections={connections}
          value={writer}
          onChange={setWriter}
        >
          {writer && connection && keepsState && (
            <SchemaEditor
              schema={schema}
              onChange={setSchema}
              draftNote={`A draft is one call of about 2,500 tokens at most. It sends the first trace's task and the names of its tools to ${connection.name}.`}
              draft={() => askSchemaDraft({ traceId: traceIds[0] ?? "", writer })}
            />
          )}
        </WriterFields>
        <WhatIfFields scenario={scenario} models={models} onChange={setScenario} />
        <div className={cn("grid gap-3 border-t bg-canvas py-3", !quote && "sticky bottom-0 -mb-8")}>
          <ErrorNotice error={error} />
          <div className="flex items-center justify-end gap-3">
            <Input
              aria-label="Name"
              placeholder="Name (optional)"
              maxLength={200}
              className="max-w-72"
              value={title}
              onValue={setTitle}
            />
            <Button type="submit" variant={quote ? undefined : "primary"} pending={pending}>
              {written ? (
                <>
                  <Calculator /> Estimate the writing
                </>
              ) : (
                compare
              )}
            </Button>
          </div>
        </div>
      </form>
      {written && quote && (
        <Section
          title="Estimate"
          description="It assumes that each text fills its budget. The high end adds retried patches, and a second replay in which the agent fetches lost facts again. A model that thinks first writes more."
        >
          <QuoteForm
            quote={quote}
            callsHint={
              quote.keptCalls > 0
                ? `beside ${formatCountOf(quote.keptCalls, "reply", "replies")} already kept, which cost nothing`
                : "each is kept, so a repeat costs nothing"
            }
            sent="The task, and the parts of these traces that a strategy rewrites,"
            label={compare}
            onStart={(cap) => beginComparison({ ...written, title, writer: { ...written.writer, ...cap } }, floor)}
          />
        </Section>
      )}
    </>
  );
}
