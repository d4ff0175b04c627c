import { ListSection } from "@/components/ui/card";
import { TextLink } from "@/components/ui/link";
import { formatDateTime, formatPercent, formatTokens, formatUsd } from "@/lib/engine/format";
import { joinGiven } from "@/lib/engine/lists";
import type { Change } from "@/lib/gateway/types";
import { pointsOf } from "@/lib/reports/arms/test-phrases";
import type { ExperimentDetail } from "@/lib/server/services/experiments/get";

const STATUSES = { running: "Resumed.", paused: "Paused.", ended: "Ended." };

function describeStage({ stage, arm, controlShare }: Change) {
  if (stage !== "everyone")
    return stage && { testing: "Testing began.", off: "Switched off, so requests went unchanged." }[stage];
  return `Everyone got ${arm}${controlShare ? `, with ${formatPercent(controlShare)} kept as a control` : ""}.`;
}

function describeCap({ capMode, maxUsd, maxTokens }: Change) {
  const amounts = [maxUsd && formatUsd(maxUsd), maxTokens && `${formatTokens(maxTokens)} tokens`].filter(Boolean);
  if (capMode === "none") return "No cap.";
  return capMode && `The cap ${capMode === "stop" ? "stops requests" : "warns"} at ${amounts.join(" or ")}.`;
}

const describe = (change: Change) =>
  joinGiven([
    describeStage(change),
    change.status && STATUSES[change.status],
    describeCap(change),
    change.acceptableLoss !== undefined && `A loss of ${pointsOf(change.acceptableLoss)} is accepted.`,
  ]);

export function History({ history, origin }: Pick<ExperimentDetail, "history" | "origin">) {
  return (
    <ListSection
      title="History"
      label="History"
      description={
        origin && (
          <>
            It began as an item of <TextLink href={origin.path}>{`the plan for ${origin.agent}`}</TextLink>:{" "}
            {origin.title}
          </>
        )
      }
      className="text-[13px]"
    >
      {history.map((change, index) => (
        <li key={index} className="wrap-anywhere flex flex-wrap items-baseline justify-between gap-x-6 px-4 py-2.5">
          <p>{describe(change)}</p>
          <p className="text-muted text-xs">{[change.by, formatDateTime(change.at)].filter(Boolean).join(" · ")}</p>
        </li>
      ))}
    </ListSection>
  );
}
