import { seeSampleSpend } from "@/app/(app)/spend/actions";
import { SetUpMachine } from "@/components/machines/set-up-machine";
import { Can } from "@/components/shell/can";
import { FirstSteps } from "@/components/shell/first-steps";
import { SampleButton } from "@/components/shell/sample-button";
import { FiguresOnlyNotice } from "@/components/traces/figures-only-notice";
import { DropZone, WhereLogsAre } from "@/components/traces/upload/first-logs";
import { UploadPanel } from "@/components/traces/upload/upload-panel";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Titled } from "@/components/ui/titled";

/** The home page of a workspace that has no traces. */
export function Welcome() {
  return (
    <>
      <PageHeader
        title="Find what would cut your agents' bill"
        description="Turnweigh prices their logs, then replays them under other settings, prompt cache included."
      />
      <FirstSteps at={0} />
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
              <Titled
                as="h2"
                title="No logs at hand?"
                detail="Look around with five generated weeks of a small team."
              />
              <SampleButton size="sm" action={seeSampleSpend} />
            </div>
          </Card>
        </div>
        <WhereLogsAre />
      </Can>
    </>
  );
}
