import { Webhook } from "lucide-react";
import { describeDelivery } from "@/components/alerts/delivery";
import { BUDGETS } from "@/components/alerts/href";
import { RulesForm } from "@/components/alerts/rules-form";
import { TestButton, WebhookDialog } from "@/components/alerts/webhook-controls";
import { ListRow } from "@/components/settings/list-row";
import { Can } from "@/components/shell/can";
import { ListSection, Section } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { TextLink } from "@/components/ui/link";
import { formatDateTime } from "@/lib/engine/format";
import { getAlertRules } from "@/lib/server/services/alerts/rules";
import { getWebhook } from "@/lib/server/services/webhook/settings";
import { load } from "@/lib/server/web/page";
import { removeWebhook } from "./actions";

export const metadata = { title: "Alert settings" };

function WebhookRow({ host, isReadable, last }: NonNullable<Awaited<ReturnType<typeof getWebhook>>>) {
  const status = last?.delivery
    ? `Last alert ${formatDateTime(last.at)} · ${describeDelivery(last.delivery, last.error)}`
    : "No alert has been sent yet.";
  return (
    <ListRow title={host} detail={isReadable ? status : "It was saved under another TURNWEIGH_SECRET. Enter it again."}>
      <Can atLeast="owner">
        <TestButton />
        <ConfirmDialog
          verb="Remove"
          what="the webhook"
          description="Its address and signing secret are erased. Alerts still show in the app."
          onConfirm={removeWebhook.bind(null, {})}
        />
      </Can>
    </ListRow>
  );
}

export default async function AlertSettingsPage() {
  const [rules, webhook] = await Promise.all([load(getAlertRules, {}), load(getWebhook, {})]);
  return (
    <>
      <Section
        title="Alerts"
        description={
          <>
            Checked every five minutes, and each is raised once. <TextLink href={BUDGETS}>Budgets</TextLink> alert at
            their warning and at 100%.
          </>
        }
      >
        <RulesForm rules={rules} />
      </Section>
      <ListSection
        title="Slack or another webhook"
        description="A message holds figures and the names of people, teams, projects and machines, and no text from a trace."
        actions={
          <Can atLeast="owner">
            <WebhookDialog isSet={webhook !== null} />
          </Can>
        }
        empty={{
          icon: Webhook,
          title: "No webhook",
          description: "Alerts show only in the app until an owner adds one.",
        }}
      >
        {webhook ? [<WebhookRow key="webhook" {...webhook} />] : []}
      </ListSection>
    </>
  );
}
