import { formatCountOf, formatUsd } from "@/lib/engine/format";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import { describePlan } from "@/lib/engine/plan/words";
import { formatRange } from "@/lib/engine/range";
import type { PeriodSavings } from "../schemas/savings";
import { modelAliases } from "../share/aliases";
import type { Extra } from "../share/extras";
import { sharedPlan } from "../share/plan";
import { GENERATED_NOTICE, type Snapshot } from "../share/snapshot";
import { isPerson } from "./labels";
import { formatPeriod } from "./period";
import type { ReviewReport, Side } from "./report";
import { totalSavingUsd } from "./saving";
import type { ReviewView } from "./shape";
import { describeSpent } from "./wording";

/** Labels that the review wrote itself. */
const OWN_LABEL = /^(Unnamed model|[\d,]+ others)$/;

function withAliases(report: ReviewReport, modelAlias: (model: string) => string): ReviewReport {
  const alias = (label: string) => (OWN_LABEL.test(label) ? label : modelAlias(label));
  const side = (of: Side) => ({ ...of, model: of.model && alias(of.model) });
  const filter = (of: ReviewReport["filters"][number]) =>
    of.dimension === "model" ? { ...of, label: alias(of.label) } : of;
  const model = report.breakdowns.model.map((row) => ({ ...row, label: alias(row.label) }));
  return {
    ...report,
    breakdowns: { ...report.breakdowns, model },
    filters: report.filters.map(filter),
    followUps: report.followUps.map((followUp) => ({
      ...followUp,
      filters: followUp.filters?.map(filter),
      before: side(followUp.before),
      after: side(followUp.after),
    })),
  };
}

function headlineOf(report: ReviewReport, choice: ChoiceName): string {
  const spend = describeSpent(report);
  if (report.plan) return `${spend}. ${describePlan(report.plan, choice)}`;
  const saving = totalSavingUsd(report.groups);
  return saving ? `${spend}, of which ${formatRange(saving, formatUsd)} could be saved` : spend;
}

/** `isOwnTitle` marks a title that a user wrote, or that names a model. */
type Change = PeriodSavings["changes"][number] & { isOwnTitle: boolean };
type Savings = Omit<PeriodSavings, "changes"> & { changes: Change[] };

function sharedSavings({ changes, ...totals }: Savings, extras: Extra[]): PeriodSavings {
  const own = changes.filter(({ isOwnTitle }) => isOwnTitle && !extras.includes("changes"));
  const titleOf = (change: Change) =>
    own.includes(change) ? `The team’s own change ${own.indexOf(change) + 1}` : change.title;
  return { ...totals, changes: changes.map((change) => ({ ...change, title: titleOf(change) })) };
}

const extraFor = (label: string): Extra =>
  label.startsWith("Trace ") ? "titles" : isPerson(label) ? "people" : "projects";

export function freezeReview(
  { report, names, choice }: ReviewView,
  extras: Extra[],
  savings: Savings,
): Snapshot | null {
  if (!report) return null;
  const shown = JSON.stringify(report);
  const chosen = Object.entries(names).filter(
    ([label]) => extras.includes(extraFor(label)) && shown.includes(JSON.stringify(label)),
  );
  const plan = report.plan && sharedPlan(report.plan, extras);
  return {
    version: 1,
    kind: "review",
    scope: `${formatPeriod(report.period)} · ${formatCountOf(report.traces, "trace")}`,
    headline: headlineOf(report, choice),
    notices: report.generated ? [GENERATED_NOTICE] : [],
    report: withAliases({ ...report, plan }, modelAliases(extras.includes("models"))),
    choice,
    summary: { savings: sharedSavings(savings, extras), appendix: extras.includes("appendix") },
    names: Object.fromEntries(chosen),
  };
}
