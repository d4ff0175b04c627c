import type { ReactNode } from "react";
import { Can } from "@/components/shell/can";
import { TextLink } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { formatCount } from "@/lib/engine/format";
import { sumOf } from "@/lib/engine/stats/basics";
import type { Run } from "@/lib/reports/run/shape";
import { ResumeForm } from "./resume-form";
import { describeSpend } from "./work";

interface EndingProps {
  run: Run;
  /** Its episodes or its histories, with their number. */
  all: string;
  /** The form, filled in from this run. */
  again: string;
}

function causeOf(
  { status, error, shortfall, unfinished }: Run,
  all: string,
): [what: string, why?: string | null] | null {
  if (status === "capped")
    return ["This run stopped at its cap.", shortfall?.why ?? "Its next call could have passed it."];
  if (status === "cancelled") return ["This run was cancelled."];
  if (status === "failed") return ["This run failed.", error];
  const failed = unfinished?.failed;
  return failed ? [`The provider failed or refused ${formatCount(failed.count)} of ${all}.`, failed.error] : null;
}

function reachedOf(run: Run, all: string): string {
  if (run.kind === "paired")
    return `${formatCount(run.unfinished ? run.episodeCount - run.unfinished.count : run.episodesDone)} of ${all} were played.`;
  return `${formatCount(sumOf(run.report?.results ?? [], ({ episodes }) => episodes.scored))} of ${all} reached a score.`;
}

function adviceOf({ status, canResume, unfinished, taskFileId }: Run, again: string): ReactNode {
  const anew = <TextLink href={again}>start a new run from this one</TextLink>;
  if (!canResume)
    return (
      <>
        {unfinished && "Its tasks are no longer kept. "}To try again, {anew}.
      </>
    );
  const kept = `The run picks up where it stopped, and pays for no reply twice.${taskFileId ? " Its tasks are kept for a day." : ""}`;
  if (status === "capped") return `Raise the cap to go on. ${kept}`;
  if (status === "cancelled") return kept;
  return (
    <>
      If the request is at fault, such as the model’s name or a setting, {anew}. If it is the key, the credit or an
      outage, put that right, test the connection in <TextLink href="/settings/models">Settings</TextLink>, and go on.{" "}
      {kept}
    </>
  );
}

/** Why a run that has ended left something undone, and the way on from there. */
export function Ending({ run, all, again }: EndingProps) {
  const { id, kind, status, report, plan, shortfall, unfinished, episodesDone, episodeCount } = run;
  // An experiment that fails for want of a result says why in its report.
  const isExplained = kind === "paired" && !unfinished && episodesDone === episodeCount;
  const cause = report && !isExplained && causeOf(run, all);
  if (!cause) return null;
  const raises = (["maxUsd", "maxTokens"] as const).filter((unit) => plan[unit]);
  return (
    <Notice tone={status === "failed" ? "error" : "warn"}>
      <div className="grid max-w-3xl gap-2">
        <p>
          <strong className="font-medium">{cause[0]}</strong> {cause[1]}
        </p>
        <p>
          {reachedOf(run, all)} {describeSpend(run)}
        </p>
        <Can atLeast="member">
          <p className="print:hidden">{adviceOf(run, again)}</p>
          {run.canResume && <ResumeForm id={id} raise={shortfall && { units: raises, to: shortfall.suggested }} />}
        </Can>
      </div>
    </Notice>
  );
}
