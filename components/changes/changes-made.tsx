import { Can } from "@/components/shell/can";
import { Card, Section } from "@/components/ui/card";
import { isCounted } from "@/lib/engine/plan/changes/follow";
import { adoptersIn, describeTotal } from "@/lib/engine/plan/changes/words";
import type { ChangeList, ChangeOptions } from "@/lib/server/services/changes/list";
import { RecordChange } from "./record-change";
import { RunningTotal } from "./running-total";
import { Failure } from "./state";
import { ChangesTable } from "./table";

function summaryOf({ confirmedUsd, changes, status }: ChangeList) {
  const updating = status === "working" && " The latest logs are being read.";
  if (!confirmedUsd) return changes.length > 0 && <>No saving is confirmed yet.{updating}</>;
  return (
    <>
      <strong className="font-medium text-ink">So far they have {describeTotal(confirmedUsd)}.</strong> That counts only
      work that the logs show under a new setting.{updating}
    </>
  );
}

export function ChangesMade({ list, options }: { list: ChangeList; options: ChangeOptions }) {
  const { changes, confirmedUsd, days, error } = list;
  const rows = changes.map((change) => ({
    ...change,
    ...{ adopters: adoptersIn(change), people: change.people.length, savedUsd: change.confirmedUsd },
    realised: isCounted(change.verdict) ? (change.saving?.share.mid ?? null) : null,
  }));
  return (
    <Section
      aria-label="Changes made"
      title="Changes made"
      description={summaryOf(list)}
      actions={
        <Can atLeast="member">
          <RecordChange options={options} />
        </Can>
      }
    >
      <Failure subject="changes" error={error} />
      {confirmedUsd && confirmedUsd.mid > 0 && days.length > 1 && <RunningTotal days={days} />}
      {rows.length > 0 ? (
        <ChangesTable rows={rows} />
      ) : (
        <Card className="px-4 py-3 text-[13px] text-muted">
          None yet. Record a change when you make one, from this plan or your own. The logs then show who has adopted
          it, and what it saves.
        </Card>
      )}
    </Section>
  );
}
