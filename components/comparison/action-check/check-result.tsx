import { stopReport } from "@/app/(app)/reports/actions";
import { Swatch } from "@/components/charts/legend";
import { spendingText } from "@/components/forms/spending";
import { Delays } from "@/components/report/delays";
import type { StrategyRow } from "@/components/report/rows";
import { MemberButton } from "@/components/shell/can";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { type Column, Table } from "@/components/ui/table";
import { formatChange, formatCount, formatCountOf, formatDateTime, formatPercent } from "@/lib/engine/format";
import { describeSettings } from "@/lib/engine/lab/cast";
import { formatRange } from "@/lib/engine/range";
import { type Agreement, LEFT_OUT } from "@/lib/engine/replay/next-action/agreement";
import { agreementSentence, LEFT_OUT_LABELS } from "@/lib/engine/replay/next-action/wording";
import type { ActionCheck } from "@/lib/server/services/action-checks/list";
import { CheckedSteps } from "./checked-steps";

const points = (share: number) => formatChange(share, (size) => String(Math.round(size * 100)));

type AgreementRow = Agreement & { label: string };

function figure(title: string, key: keyof Agreement, format: (share: number) => string): Column<AgreementRow> {
  return {
    title,
    value: (row) => (
      <span className={cn("font-medium", row[key].high < 0 && "text-worse")}>{format(row[key].value)}</span>
    ),
    note: (row) => formatRange(row[key], format),
  };
}

const COLUMNS: Column<AgreementRow>[] = [
  { title: "Agreement, with 95% intervals", value: ({ label }) => label },
  figure("Strategy with baseline", "strategy", formatPercent),
  figure("Baseline with itself", "self", formatPercent),
  figure("Difference in points", "difference", points),
];

function sampleText({ steps, sampledSteps, eligibleSteps, tooLongSteps }: ActionCheck): string {
  const leftOut = LEFT_OUT.flatMap((reason) => {
    const count = steps.filter((step) => "leftOut" in step && step.leftOut === reason).length;
    return count > 0 ? `${LEFT_OUT_LABELS[reason]}: ${formatCountOf(count, "step")} left out.` : [];
  });
  return [
    `${formatCount(sampledSteps)} of ${formatCountOf(eligibleSteps, "changed step")} sampled.`,
    ...(tooLongSteps > 0 ? [`${formatCount(tooLongSteps)} more were too long.`] : []),
    ...leftOut,
  ].join(" ");
}

export function CheckResult({ check, row, stepPath }: { check: ActionCheck; row?: StrategyRow; stepPath: string }) {
  const { id, status, error, askedOf, agreement, steps, sampledSteps, createdAt } = check;
  const progress = `${formatCount(steps.length)} of ${formatCountOf(sampledSteps, "step")}`;
  const running = status === "running";
  return (
    <Card>
      <div className="grid gap-3 p-4">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <Swatch color={row?.color ?? ""} />
          <h3 className="font-medium">{row?.name}</h3>
          <Badge>Measured</Badge>
          {row?.usesStandIn && <Badge tone="warn">On an estimated summary</Badge>}
          <p className="wrap-anywhere text-muted text-xs sm:ml-auto">
            {askedOf.model} at {askedOf.connection.name}, {describeSettings(askedOf.settings)} ·{" "}
            {formatDateTime(createdAt)}
          </p>
        </div>
        {running && (
          <div className="flex flex-wrap items-center gap-3">
            <AutoRefresh />
            <Progress label="Steps asked" value={steps.length / sampledSteps} className="min-w-32 flex-1" />
            <p role="status" className="text-[13px] text-muted">
              {progress} asked
            </p>

            <MemberButton size="sm" action={stopReport.bind(null, { id })}>
              Cancel
            </MemberButton>
            <Delays id={id} noun="check" />
          </div>
        )}
        {!running && status !== "done" && (
          <Notice tone="warn">
            {error ?? "This check was cancelled."} It stopped after {progress}, which may come from few of the traces.
            Their replies are kept, so the same check would go on from there.
          </Notice>
        )}
        {!running && <p className="max-w-3xl">{agreementSentence(agreement)}</p>}
      </div>
      {!running && agreement && (
        <Table
          bare
          className="border-t"
          label={`Agreement under ${row?.name}, ${id.slice(0, 8)}`}
          columns={COLUMNS}
          rows={[
            { label: "Same tool and arguments", ...agreement.sameCall },
            { label: "Same tool", ...agreement.sameTool },
          ]}
        />
      )}
      <p className="border-t px-4 py-3 text-[13px] text-muted">
        {sampleText(check)} {spendingText(askedOf)}
      </p>
      {!running && steps.length > 0 && <CheckedSteps check={check} stepPath={stepPath} />}
    </Card>
  );
}
