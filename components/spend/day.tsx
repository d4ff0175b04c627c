import { stepHref } from "@/components/trace/step-href";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { MaybeLink } from "@/components/ui/link";
import { QuerySelect } from "@/components/ui/query-select";
import { FILL, MINOR, Table } from "@/components/ui/table";
import type { DearCall } from "@/lib/engine/billing/buckets";
import { formatCount, formatCountOf, formatPercent, formatTokens, formatUsd } from "@/lib/engine/format";
import { joinGiven } from "@/lib/engine/lists";
import { formatDay } from "@/lib/reports/review/period";
import type { Overview } from "@/lib/server/services/overview/get";
import type { DayExplained } from "@/lib/server/services/spend/explain";
import { DAY_ANCHOR, spendHref, traceHref } from "./href";
import { hasSeats, shortDay } from "./words";

const MOST_SPIKES = 6;

function describeDay({ total, usualUsd, isSpike, traces, rest }: DayExplained): string {
  const [first] = traces;
  const count = traces.length + rest.traces;
  const times = total.costUsd && usualUsd && (total.costUsd / usualUsd).toFixed(1);
  const usual = `the ${formatUsd(usualUsd)} of a usual day`;
  return joinGiven([
    `${total.costUsd === null ? "No price for" : `${formatUsd(total.costUsd)} over`} ${formatCountOf(total.calls, "call")}`,
    `in ${formatCountOf(count, "trace")}${times ? (isSpike ? `, ${times} times ${usual}` : `, against ${usual}`) : ""}.`,
    count > 1 &&
      first?.costUsd &&
      total.costUsd &&
      `The largest is ${formatPercent(first.costUsd / total.costUsd)} of it.`,
  ]);
}

function describeCall({ inputTokens, cacheReadTokens, outputTokens }: DearCall): string {
  const cached =
    cacheReadTokens !== null && inputTokens > 0 ? ` (${formatPercent(cacheReadTokens / inputTokens)} cached)` : "";
  return `${formatTokens(inputTokens)} in${cached}, ${formatTokens(outputTokens)} out`;
}

/** A call that is no step of the conversation, such as a compaction, has no prompt to open. */
function Call({ traceId, call }: { traceId: string; call: DearCall }) {
  const { thread, step, usd } = call;
  const href = thread !== null && step !== null && stepHref(`${traceHref(traceId)}/step`, { thread, step });
  return (
    <li className="whitespace-nowrap">
      <MaybeLink href={href} className="link">
        {formatUsd(usd)} {step === null ? "beside the steps" : `at step ${step + 1}`}
      </MaybeLink>
      <span className="ml-2 text-muted max-lg:hidden">{describeCall(call)}</span>
    </li>
  );
}

function Spikes({ overview: { days, query }, shown }: { overview: Overview; shown: string }) {
  const spikes = days.filter(({ isSpike }) => isSpike).sort((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0));
  if (spikes.every(({ day }) => day === shown)) return null;
  return (
    <nav aria-label="Spikes" className="flex flex-wrap items-center gap-2 text-[13px] text-muted print:hidden">
      {spikes.length > MOST_SPIKES ? "Largest spikes" : "Spikes"}
      {spikes.slice(0, MOST_SPIKES).map(({ day, costUsd }) => (
        <ButtonLink
          key={day}
          size="sm"
          href={spendHref(query, { day })}
          scroll={false}
          aria-current={day === shown || undefined}
          className="aria-[current]:border-accent aria-[current]:bg-accent-soft"
        >
          {shortDay(day)} <span className="font-normal text-muted">{formatUsd(costUsd)}</span>
        </ButtonLink>
      ))}
    </nav>
  );
}

export function Day({ overview }: { overview: Overview }) {
  const { explained, days, generated } = overview;
  if (!explained) return null;
  const { day, isSpike, traces, rest } = explained;
  const options = days.flatMap(({ day, calls, costUsd }) =>
    calls > 0 ? [[day, `${shortDay(day)} · ${formatUsd(costUsd)}`] as const] : [],
  );
  return (
    <Section
      id={DAY_ANCHOR}
      className="scroll-mt-6"
      title={`The calls behind ${formatDay(day)}`}
      badge={isSpike ? "Spike" : undefined}
      description={joinGiven([describeDay(explained), hasSeats(overview) && "Use on seats counts here too."])}
      actions={<QuerySelect name="day" label="Day" value={day} options={options} className="w-44" />}
    >
      <Spikes overview={overview} shown={day} />
      <Table
        label="Traces of the day"
        rows={traces}
        rowClassName="align-top"
        columns={[
          {
            title: "Trace",
            className: `${FILL} font-medium *:truncate`,
            hover: ({ title }) => title,
            value: ({ id, title }) => <MaybeLink href={traceHref(id)}>{title}</MaybeLink>,
            note: ({ person, project, agent }) => joinGiven([!generated && person, project, agent], " · "),
          },
          {
            title: "Most expensive calls",
            text: true,
            from: "sm",
            value: ({ id, dearest }) => (
              <ul className="grid gap-1 text-xs">
                {dearest.map((call) => (
                  <Call key={`${call.thread} ${call.step} ${call.at} ${call.usd}`} traceId={id} call={call} />
                ))}
              </ul>
            ),
          },
          { title: "Calls", ...MINOR, value: ({ calls }) => formatCount(calls) },
          { title: "That day", value: ({ costUsd }) => formatUsd(costUsd) },
        ]}
      >
        {rest.traces > 0 && (
          <p className="flex justify-between border-t px-4 py-2.5 text-[13px] text-muted">
            <span>{formatCountOf(rest.traces, "more trace")}</span> <span>{formatUsd(rest.costUsd)}</span>
          </p>
        )}
      </Table>
    </Section>
  );
}
