import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { TableSection } from "@/components/ui/table";
import { formatCount, formatCountOf, formatTokens, formatUsd } from "@/lib/engine/format";
import { joinGiven } from "@/lib/engine/lists";
import type { Side } from "@/lib/engine/replay/step-view";
import { sumWhole } from "@/lib/engine/trace/usage";
import type { EpisodeStep } from "@/lib/server/services/traces/episode-step";

// A run bills an action with all the calls that it took, and a trace holds each call apart.

const callsIn = ({ agentCalls, writerCalls }: EpisodeStep) => agentCalls + writerCalls;

export function titleOfRunStep({ step, attempt, agentCalls }: EpisodeStep): string {
  return `Step ${formatCount(step + 1)}${agentCalls > 1 ? `, attempt ${attempt} of ${agentCalls}` : ""}`;
}

export function leadOfRunStep(step: EpisodeStep): string {
  const usd = sumWhole([step.costUsd, step.writerUsd]);
  return joinGiven([
    `This step sent ${step.estimatedCalls > 0 ? "about " : ""}${formatTokens(step.input)} tokens`,
    callsIn(step) > 1 && `in ${formatCountOf(callsIn(step), "call")}`,
    usd !== null && `for ${formatUsd(usd)}`,
  ]);
}

/** Where no provider counted a call's tokens, the run's count stands in place of a second estimate. */
export function sideOfRunStep(side: Side, step: EpisodeStep): Side {
  if (side.evidence === "recorded") return side;
  const cacheRead = callsIn(step) === 1 ? step.cacheRead : null;
  return { ...side, input: step.attempt === 1 ? step.prompt : side.input, tokens: { ...side.tokens, cacheRead } };
}

interface RunStepBillProps {
  step: EpisodeStep;
  /** The call that is shown. */
  side: Side;
  /** The rule-based agent played it. */
  generated: boolean;
}

export function RunStepBill({ step, side, generated }: RunStepBillProps) {
  const { agentCalls, writerCalls } = step;
  const tokens = (name: string, whole: number, call: number | null, isPart = false) => ({
    ...{ name, isPart },
    ...{ whole: formatCount(whole), call: formatCount(call) },
  });
  const rows = [
    tokens("Input", step.input, side.input),
    tokens("Cache read", step.cacheRead, side.tokens.cacheRead, true),
    tokens("Cache write", step.cacheWrite, side.tokens.cacheWrite, true),
    tokens("Output", step.output, side.tokens.output),
    { name: "Cost of the agent", isPart: false, whole: formatUsd(step.costUsd), call: formatUsd(side.costUsd) },
    ...(writerCalls > 0
      ? [{ name: "Cost of the summarising model", isPart: false, whole: formatUsd(step.writerUsd), call: "" }]
      : []),
  ];
  const parts = joinGiven(
    [
      agentCalls > 1 && `${formatCountOf(agentCalls, "attempt")} by the agent`,
      writerCalls > 0 && `${formatCountOf(writerCalls, "call")} to the summarising model`,
    ],
    " and ",
  );
  const evidence = generated ? "Simulated" : step.estimatedCalls > 0 ? "Estimated" : "Measured";
  return (
    <TableSection
      title="Tokens and cost"
      description={`As in the run’s per-step CSV${parts && `, with ${parts}`}.`}
      rows={rows}
      rowClassName={({ isPart }) => cn("*:py-2", isPart && "*:first:pl-8! *:first:text-muted")}
      columns={[
        { title: "Figure", value: ({ name }) => name },
        callsIn(step) > 1 &&
          side.evidence === "recorded" && { title: "This call", className: "text-muted", value: ({ call }) => call },
        {
          title: (
            <>
              <span className="mr-2">Step {formatCount(step.step + 1)}</span>
              <Badge>{evidence}</Badge>
            </>
          ),
          head: { className: "py-1.5" },
          value: ({ whole }) => whole,
        },
      ]}
    />
  );
}
