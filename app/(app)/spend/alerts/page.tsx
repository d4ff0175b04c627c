import { Bell } from "lucide-react";
import { AlertRow } from "@/components/alerts/alert-row";
import { ALERT_SETTINGS, ALERTS, BUDGETS } from "@/components/alerts/href";
import { MemberButton } from "@/components/shell/can";
import { LISTS } from "@/components/shell/lists";
import type { PageInput } from "@/components/shell/page-input";
import { ButtonLink } from "@/components/ui/button";
import { Card, EmptyCard } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { formatCountOf } from "@/lib/engine/format";
import { countNewAlerts, listAlerts } from "@/lib/server/services/alerts/list";
import { load } from "@/lib/server/web/page";
import { markAlertsRead } from "./actions";

export const metadata = { title: "Alerts" };

export default async function AlertsPage({ searchParams }: PageInput) {
  const { rows, page, pages } = await load(listAlerts, { page: (await searchParams).page });
  const count = await load(countNewAlerts, {});
  const ids = rows.flatMap(({ id, isNew }) => (isNew ? id : []));
  const actions = (
    <>
      {ids.length > 1 && (
        <MemberButton size="sm" action={markAlertsRead.bind(null, { ids })}>
          Dismiss {ids.length < count ? "these" : "all"}
        </MemberButton>
      )}
      <ButtonLink size="sm" href={BUDGETS}>
        Budgets
      </ButtonLink>
      <ButtonLink size="sm" href={ALERT_SETTINGS}>
        Alert settings
      </ButtonLink>
    </>
  );
  const lead = count > 0 ? `${formatCountOf(count, "new alert")}.` : "Nothing new.";
  return (
    <>
      <PageHeader back={LISTS.spend} title="Alerts" description={rows.length > 0 && lead} actions={actions} />
      {rows.length === 0 ? (
        <EmptyCard
          icon={Bell}
          title="No alerts"
          description="You hear here when a budget runs low, a conversation runs away, cache hits fall or a machine stops syncing. Old logs raise none."
        />
      ) : (
        <Card>
          <ul aria-label="Alerts" className="divide-y">
            {rows.map((alert) => (
              <AlertRow key={alert.id} alert={alert} />
            ))}
          </ul>
        </Card>
      )}
      <Pager page={page} pages={pages} hrefOf={(to) => `${ALERTS}?page=${to}`} />
    </>
  );
}
