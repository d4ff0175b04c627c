import { formatChange, formatCount, formatCountOf, formatPercent, formatUsd } from "@/lib/engine/format";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import { describeVerdict } from "@/lib/engine/plan/sentence";
import { headlineItems } from "@/lib/engine/plan/words";
import { formatRange } from "@/lib/engine/range";
import { BY_USUAL_RATIOS } from "@/lib/engine/replay/weights";
import { ratio, relativeChange } from "@/lib/engine/stats/basics";
import type { Sheets } from "../define";
import { literal, paragraphs, table } from "../markdown";
import { planMarkdown, planRows } from "../plan-export";
import { reviewBody } from "../schemas/review";
import type { Extra } from "../share/extras";
import { GENERATED_NOTICE } from "../share/snapshot";
import { isPerson } from "./labels";
import { whatTheTotalLacks } from "./lacks";
import { formatDay, formatPeriod, periodBefore } from "./period";
import { isOn } from "./plan";
import type { AdvisedGroup, Names, ReviewReport } from "./report";
import { groupSavingShare, groupSavingUsd } from "./saving";
import type { ReviewView } from "./shape";
import { describeRunRate } from "./summary";
import { CHOICE_NAMES, describeSpent, FINDINGS, groupName, nameOf } from "./wording";

function adviceOf({ search }: AdvisedGroup): string {
  if (search.status !== "done") return "Not searched";
  const { winner } = search.verdict;
  return winner ? `${winner.label}. ${winner.detail}` : describeVerdict(search.verdict).headline;
}

/** The items of the headline alone, so that a sum over them takes in nothing that needs a test. */
function recommended({ plan, decisions }: ReviewReport, choice: ChoiceName) {
  return (plan?.agents ?? []).flatMap(({ agent, baselineUsd, choices }) =>
    headlineItems(choices[choice]).map((item) => ({
      section: "recommendation",
      name: agent,
      costUsd: baselineUsd,
      advice: item.title,
      simulatedSavingLowUsd: item.saving.usd?.low,
      simulatedSavingHighUsd: item.saving.usd?.high,
      decision: decisions?.find(isOn(agent, item))?.choice,
      simulatedSavingLowShare: item.saving.share.low,
      simulatedSavingHighShare: item.saving.share.high,
    })),
  );
}

/** One long table, which a spreadsheet can filter by section. */
function summaryOf(report: ReviewReport, names: Names, choice: ChoiceName) {
  const { period, coverage, breakdowns, dearest } = report;
  return [
    { section: "spend", name: formatPeriod(period), costUsd: report.spendUsd, calls: coverage.recorded.calls },
    { section: "spend before", name: formatPeriod(periodBefore(period)), costUsd: report.previousUsd },
    ...Object.entries({ ...breakdowns, trace: dearest }).flatMap(([section, rows]) =>
      rows.map(({ label, usd, calls }) => ({ section, name: nameOf(label, names), costUsd: usd, calls })),
    ),
    ...report.findings.map(({ kind, usd }) => ({ section: "finding", name: FINDINGS[kind].title, costUsd: usd })),
    ...Object.entries(coverage)
      .filter(([, { calls }]) => calls > 0)
      .map(([name, { usd, calls }]) => ({ section: "coverage", name, costUsd: usd || null, calls })),
    ...[
      ...Object.entries(report.apart ?? {}).map(([name, portion]) => ({ section: "part of spend", name, ...portion })),
      { section: "estimate", name: "output not logged", calls: 0, usd: 0, ...report.undercount },
    ].flatMap(({ section, name, usd, calls }) =>
      calls + usd > 0 ? { section, name, costUsd: usd || null, calls } : [],
    ),
    ...Object.entries(report.unread ?? {}).flatMap(([status, files]) =>
      files > 0 ? { section: "not read", name: `${formatCountOf(files, "file")} ${status}` } : [],
    ),
    ...report.groups.map((group) => ({
      section: "recommendation",
      name: groupName(group, names),
      costUsd: group.usd || null,
      advice: adviceOf(group),
      simulatedSavingLowUsd: groupSavingUsd(group)?.low,
      simulatedSavingHighUsd: groupSavingUsd(group)?.high,
      decision: group.decision?.choice,
      simulatedSavingLowShare: groupSavingShare(group)?.low,
      simulatedSavingHighShare: groupSavingShare(group)?.high,
    })),
    ...recommended(report, choice),
  ].map((row) => ({ ...row, generated: report.generated }));
}

function markdownOf(title: string, report: ReviewReport, names: Names, choice: ChoiceName): string {
  const { spendUsd, previousUsd, period, filters, plan } = report;
  const change = relativeChange(previousUsd, spendUsd);
  const groups = report.groups.map((group) => {
    const [saving, share] = [groupSavingUsd(group), groupSavingShare(group)];
    return [
      `${literal(groupName(group, names))}: ${adviceOf(group)}`,
      formatUsd(group.usd || null),
      saving ? formatRange(saving, formatUsd) : share ? `${formatRange(share, formatPercent)}, ${BY_USUAL_RATIOS}` : "",
      group.decision ? CHOICE_NAMES[group.decision.choice] : "",
    ];
  });
  const decisions = (report.decisions ?? []).map((decision) => [
    `${literal(groupName(decision, names))}: ${decision.setting}`,
    CHOICE_NAMES[decision.choice],
    literal(nameOf(decision.owner, names)),
    formatDay(decision.day),
  ]);
  const findings = report.findings.map(({ kind, usd, traces }) => [
    FINDINGS[kind].title,
    formatUsd(usd),
    formatPercent(ratio(usd, spendUsd ?? 0)),
    formatCount(traces),
  ]);
  return paragraphs([
    `## ${literal(title)}`,
    report.generated && GENERATED_NOTICE,
    `**${describeSpent(report)}** in ${formatPeriod(period)}, over ${formatCountOf(report.traces, "trace")}${change === null ? "" : `: ${formatChange(change)} on the period before`}.`,
    describeRunRate(report)?.concat("."),
    filters.map(({ dimension, label }) => `Only the ${dimension} ${literal(nameOf(label, names))}.`).join(" "),
    groups.length > 0 && table(["What to change", "Spend", "Simulated saving", "Decision"], groups),
    plan && planMarkdown(plan, choice),
    decisions.length > 0 && "### Decisions",
    decisions.length > 0 && table(["Change", "Decision", "Owner", "From"], decisions),
    plan && findings.length > 0 && "### Findings",
    findings.length > 0 && table(["Finding", "Cost", "Share", "Traces"], findings),
    whatTheTotalLacks(report).join(" "),
    "Turnweigh uses list prices unless they are overridden. Use under a subscription is not cash.",
  ]);
}

/** A review keeps no steps, so its finest rows are the bars of its chart. */
export function exportReview({ id, title, report, names: all, choice }: ReviewView, extras: Extra[]): Sheets | null {
  if (!report) return null;
  const names = Object.fromEntries(
    Object.entries(all).filter(([label]) => extras.includes("people") || !isPerson(label)),
  );
  return {
    json: reviewBody.parse({ id, title, report, names }),
    summary: summaryOf(report, names, choice),
    ...(report.plan && { plan: planRows(report.plan, choice) }),
    columns: ["from", "to", "costUsd"],
    markdown: () => markdownOf(title, report, names, choice),
  };
}
