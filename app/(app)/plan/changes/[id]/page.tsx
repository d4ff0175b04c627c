import { Adoption } from "@/components/changes/adoption";
import { BillSplit } from "@/components/changes/bill-split";
import { ChangeDate } from "@/components/changes/dialogs";
import { planHref } from "@/components/changes/href";
import { Method } from "@/components/changes/method";
import { Outcome } from "@/components/changes/outcome";
import { RunningTotal } from "@/components/changes/running-total";
import { describeScope, Failure } from "@/components/changes/state";
import { Can } from "@/components/shell/can";
import type { PageInput } from "@/components/shell/page-input";
import { SampleNotice } from "@/components/shell/sample-notice";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Section } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { PageHeader } from "@/components/ui/page-header";
import { getChange } from "@/lib/server/services/changes/list";
import { load } from "@/lib/server/web/page";
import { removeChange } from "../../actions";

export const metadata = { title: "Change" };

export default async function ChangePage({ params }: PageInput<"id">) {
  const change = await load(getChange, await params);
  const { id, title, day, days, generated, status, error, confirmedUsd } = change;
  return (
    <>
      <PageHeader
        back={{ href: planHref(), label: "Plan" }}
        title={title}
        description={describeScope(change)}
        actions={
          <Can atLeast="member">
            <ChangeDate {...{ id, day }} />
            <ConfirmDialog
              what="this change"
              description="Its savings leave the running total. Its traces stay."
              onConfirm={removeChange.bind(null, { id })}
            />
          </Can>
        }
      />
      {generated && <SampleNotice />}
      <Failure subject="changes" error={error} />
      <Outcome change={change} />
      {confirmedUsd && confirmedUsd.mid > 0 && days.length > 1 && (
        <Section title="Saved so far">
          <RunningTotal days={days} />
        </Section>
      )}
      <Adoption change={change} />
      <BillSplit change={change} />
      <Method change={change} />
      {status === "working" && <AutoRefresh everyMs={1500} />}
    </>
  );
}
