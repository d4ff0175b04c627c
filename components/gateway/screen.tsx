import { Split } from "lucide-react";
import { showExperimentReport } from "@/app/(app)/arm-comparisons/actions";
import { changeExperiment } from "@/app/(app)/gateway/actions";
import { TestMethod, TestResultView } from "@/components/arm-comparison/test/view";
import type { Query, Screen } from "@/components/report/screen";
import { StageBadge } from "@/components/report/test-state";
import { Can } from "@/components/shell/can";
import { ActionButton } from "@/components/ui/action-button";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { getTestResult } from "@/lib/server/services/arm-comparisons/test";
import { type ExperimentDetail, getExperiment } from "@/lib/server/services/experiments/get";
import { load } from "@/lib/server/web/page";
import { ArmTotals } from "./arm-totals";
import { ConnectAgent } from "./connect-agent";
import { Flags } from "./flags";
import { History } from "./history";
import { Notices } from "./notices";
import { Spending } from "./spending";
import { StageControls } from "./stage-controls";

const REFRESH_MS = 4_000;

function Actions({ id, status, stage, hasReport }: ExperimentDetail) {
  const isPaused = status === "paused";
  return (
    <>
      {hasReport && <ActionButton action={showExperimentReport.bind(null, { id })}>Open the report</ActionButton>}
      {status !== "ended" && (
        <Can atLeast="member">
          {(isPaused || stage === "testing") && (
            <ActionButton action={changeExperiment.bind(null, { id, status: isPaused ? "running" : "paused" })}>
              {isPaused ? "Resume" : "Pause"}
            </ActionButton>
          )}
          <ConfirmDialog
            trigger={<Button>End</Button>}
            verb="End"
            what="this test"
            description="Every request is refused from now on, so each agent that is still connected stops working until its lines are undone. A test cannot be opened again."
            label="End it"
            onConfirm={changeExperiment.bind(null, { id, status: "ended" })}
          />
        </Can>
      )}
    </>
  );
}

async function Sections({ experiment, query }: { experiment: ExperimentDetail; query: Query }) {
  const { id, status, firstCallAt, recording, history } = experiment;
  const result = await load(getTestResult, { id });
  const isOpen = status !== "ended";
  const parts = [
    <TestResultView key="result" result={result} actions={isOpen && <StageControls {...{ experiment, result }} />} />,
    isOpen && <ConnectAgent key="connect" {...{ experiment, query }} />,
  ];
  return (
    <>
      <Notices {...experiment} />
      {/* Connecting comes first until it has worked. The keys keep a new API key on the page when it moves. */}
      {firstCallAt ? parts : parts.toReversed()}
      <Spending {...experiment} />
      {experiment.traces > 0 && <ArmTotals {...experiment} />}
      {experiment.flaggedCalls > 0 && <Flags {...experiment} />}
      {history.length > 0 && <History {...experiment} />}
      <TestMethod result={result} />
      {(isOpen || recording > 0) && <AutoRefresh everyMs={REFRESH_MS} />}
    </>
  );
}

export const experimentScreen: Screen = {
  name: "tests",
  icon: Split,
  pitch:
    "Point your agent’s base URL here. Each conversation gets one of your strategies, and is recorded with what it really cost.",
  makers: [{ href: "/gateway/new", label: "New test", hint: "Test a strategy on your own agent, through the gateway" }],
  async view({ id }, query) {
    const experiment = await load(getExperiment, { id });
    const { agent, writer } = experiment;
    return {
      badge: <StageBadge {...experiment} />,
      facts: [`${agent.model} on ${agent.connection.name}`, ...(writer ? [`summarised by ${writer.model}`] : [])],
      actions: <Actions {...experiment} />,
      sections: <Sections {...{ experiment, query }} />,
    };
  },
};
