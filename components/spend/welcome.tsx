import { seeSampleSpend } from "@/app/(app)/spend/actions";
import { SetUpMachine } from "@/components/machines/set-up-machine";
import { Can } from "@/components/shell/can";
import { SampleButton } from "@/components/shell/sample-button";
import { FiguresOnlyNotice } from "@/components/traces/figures-only-notice";
import { DropZone, WhereLogsAre } from "@/components/traces/upload/first-logs";
import { UploadPanel } from "@/components/traces/upload/upload-panel";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Titled } from "@/components/ui/titled";

const STEPS = [
  { title: "Add logs", detail: "Drop them here, or sync each machine." },
  { title: "See the spend", detail: "By day, person, project and model, down to the call." },
  { title: "Get a plan", detail: "The settings to paste, what each saves and what it risks." },
];

function Steps() {
  return (
    <ol aria-label="Steps" className="grid gap-x-8 gap-y-3 md:grid-cols-3">
      {STEPS.map((step, index) => (
        <li key={step.title} aria-current={index === 0 ? "step" : undefined} className="flex gap-3">
          <span
            className={cn(
              "grid size-6 shrink-0 place-items-center rounded-full font-medium text-xs",
              index === 0 ? "bg-accent text-on-accent" : "border border-line-strong text-muted",
            )}
          >
            {index + 1}
          </span>
          <Titled {...step} className="pt-0.5" />
        </li>
      ))}
    </ol>
  );
}

/** The home page of a workspace that has no traces. */
export function Welcome() {
  return (
    <>
      <PageHeader
        title="Find what would cut your agents' bill"
        description="Turnweigh prices their logs, then replays them under other settings, prompt cache included."
      />
      <Steps />
      <UploadPanel />
      <FiguresOnlyNotice />
      <Can
        atLeast="member"
        otherwise={<Notice>There are no traces yet. You are a viewer, so a member has to add them.</Notice>}
      >
        <div className="grid grid-cols-1 gap-3 lg:grid-cols-[3fr_2fr]">
          <DropZone />
          <Card className="grid divide-y *:grid *:content-center *:justify-items-start *:gap-3 *:p-5">
            <div>
              <Titled
                as="h2"
                title="Or have them arrive by themselves"
                detail="One command for each developer finds every agent’s logs and sends what is new. They need no account."
              />
              <SetUpMachine />
            </div>
            <div>
              <Titled as="h2" title="No logs at hand?" detail="Look around with two generated weeks of three agents." />
              <SampleButton size="sm" action={seeSampleSpend} />
            </div>
          </Card>
        </div>
        <WhereLogsAre />
      </Can>
    </>
  );
}
