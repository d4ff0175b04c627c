import type { ReactNode } from "react";
import { Assumptions } from "@/components/report/body";
import { VerdictCard } from "@/components/report/verdict-card";
import { Section } from "@/components/ui/card";
import { Progress } from "@/components/ui/progress";
import { aboutNeeds, adviceOn, goalsOf } from "@/lib/reports/arms/test-phrases";
import type { TestResult } from "@/lib/reports/schemas/test-result";
import { measuredVerdict } from "@/lib/reports/verdicts";
import { Warnings } from "../warnings";
import { Savings } from "./savings";
import { Recalls, Variants } from "./tables";

function Needs(result: TestResult) {
  const change = result.variants[result.lead]?.change;
  const goals = change ? goalsOf(result, change.progress) : [];
  if (!change || goals.length === 0) return null;
  return (
    <Section
      title="How far along it is"
      description={aboutNeeds(change)}
      card="grid gap-x-6 gap-y-4 p-4 sm:grid-cols-2"
    >
      {goals.map(({ title, text, share }) => (
        <div key={title} className="grid content-start gap-2">
          <h3 className="font-medium text-sm">{title}</h3>
          <Progress label={title} value={share} />
          <p className="text-[13px] text-muted">{text}</p>
        </div>
      ))}
      <p className="col-span-full border-t pt-3 text-[13px] text-muted empty:hidden">{adviceOn(change)}</p>
    </Section>
  );
}

export function TestSections(result: TestResult) {
  return (
    <>
      <Savings {...result} />
      <Needs {...result} />
      <Variants {...result} />
      <Recalls {...result} />
    </>
  );
}

/** `actions` go with the verdict. */
export function TestResultView({ result, actions }: { result: TestResult; actions?: ReactNode }) {
  const change = result.variants[result.lead]?.change;
  return (
    <>
      <div className="grid grid-cols-1 gap-3 empty:hidden">
        {change && (
          <VerdictCard verdicts={[{ about: "So far", verdict: measuredVerdict(change), children: actions }]} />
        )}
        <Warnings texts={result.warnings} />
      </div>
      <TestSections {...result} />
    </>
  );
}

export function TestMethod({ result }: { result: TestResult }) {
  return (
    <Section title="Assumptions" card>
      <Assumptions assumptions={result.assumptions} />
    </Section>
  );
}
