"use client";

import { useState } from "react";
import { connectWebhook, sendTestAlert } from "@/app/(app)/settings/alerts/actions";
import { SecretForm } from "@/components/settings/secret-form";
import { Button } from "@/components/ui/button";
import { InputField } from "@/components/ui/field";
import type { Named } from "@/components/ui/form";
import { Dialog } from "@/components/ui/form-dialog";
import { ErrorNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";

export function WebhookDialog({ isSet }: { isSet: boolean }) {
  return (
    <Dialog
      trigger={{ label: isSet ? "Change address" : "Add a webhook", primary: !isSet }}
      title="Send alerts to a webhook"
      description="Saving gives you a new signing secret. Slack does not need it; your own receiver can check messages with it."
    >
      <SecretForm
        noun="signing secret"
        label="Save webhook"
        create={({ url }: Named<"url">) => connectWebhook({ url, appOrigin: location.origin })}
      >
        <InputField
          label="Address"
          hint="In Slack, turn on Incoming Webhooks for an app and choose a channel. The address is stored encrypted."
          {...{ name: "url", type: "url", required: true, autoComplete: "off" }}
          placeholder="https://hooks.slack.com/services/…"
        />
      </SecretForm>
    </Dialog>
  );
}

export function TestButton() {
  const { run, pending, error } = useAction();
  const [hasArrived, setArrived] = useState(false);
  function test() {
    setArrived(false);
    run(
      () => sendTestAlert({}),
      () => setArrived(true),
    );
  }
  return (
    <>
      <p role="status" className="text-[13px] text-muted">
        {hasArrived && "The test arrived."}
      </p>
      <Button size="sm" pending={pending} onClick={test}>
        Send a test
      </Button>
      <div className="order-last basis-full empty:hidden">
        <ErrorNotice error={error} />
      </div>
    </>
  );
}
