"use client";
import { useState } from "react";
import { saveAndTest } from "@/app/(app)/settings/models/actions";
import { ModelField } from "@/components/forms/model-field";
import { InputField, SelectField } from "@/components/ui/field";
import type { Named } from "@/components/ui/form";
import { Dialog, DialogForm, type DialogProps } from "@/components/ui/form-dialog";
import { Checkbox } from "@/components/ui/input";
import { PROVIDER_IDS, PROVIDERS, type ProviderId } from "@/lib/engine/models/providers";
import type { ConnectionSummary } from "@/lib/server/services/connections/list";

const VERBATIM = { autoComplete: "off", autoCapitalize: "off", spellCheck: false };

type Subject = { connection?: ConnectionSummary };

function ConnectionForm({ connection }: Subject) {
  const [provider, setProvider] = useState<ProviderId>(connection?.provider ?? "openai");
  const [baseUrl, setBaseUrl] = useState(connection?.baseUrl ?? "");
  const [testModel, setTestModel] = useState(connection?.testModel ?? "");

  const { label, baseUrl: usualUrl, keyVariable } = PROVIDERS[provider];
  const hasKey = connection !== undefined && connection.key !== "none";
  const moved = hasKey && (baseUrl || usualUrl) !== connection.baseUrl;
  const keepsKey = connection?.key === "saved" && !moved;

  const send = (fields: Named<"name" | "apiKey" | "testModel">) =>
    saveAndTest({ ...fields, id: connection?.id, provider, baseUrl, removeKey: "removeKey" in fields });

  function choose(next: ProviderId) {
    if (baseUrl === usualUrl) setBaseUrl("");
    setProvider(next);
  }

  return (
    <DialogForm label="Save and test" className="gap-3 sm:grid-cols-2" send={send}>
      <SelectField
        label="Provider"
        value={provider}
        options={PROVIDER_IDS.map((id) => [id, PROVIDERS[id].label])}
        onValue={(id) => choose(id as ProviderId)}
      />
      <InputField
        label="Name"
        name="name"
        maxLength={80}
        placeholder={label}
        defaultValue={connection?.name}
        autoComplete="off"
      />
      <InputField
        label="API key"
        hint={moved && "The address has changed, so enter the key again."}
        className="col-span-full"
        name="apiKey"
        type="password"
        autoComplete="new-password"
        required={keyVariable !== null && !keepsKey}
        placeholder={
          keepsKey ? "Leave blank to keep the saved key" : keyVariable ? undefined : "If the server needs one"
        }
      />
      {hasKey && !keyVariable && (
        <Checkbox name="removeKey" className="col-span-full text-[13px]">
          Remove the saved key
        </Checkbox>
      )}
      <InputField
        label="Base URL"
        hint={usualUrl && "Leave blank for the usual address."}
        className="col-span-full"
        inputMode="url"
        required={!usualUrl}
        placeholder={usualUrl ?? "https://models.example.com/v1"}
        value={baseUrl}
        onValue={setBaseUrl}
        {...VERBATIM}
      />
      <ModelField
        among={{ connectionId: connection?.baseUrl === (baseUrl || usualUrl) ? (connection?.id ?? null) : null }}
        label="Model to test"
        hint="Optional. A test lists the server's models for free. With a name here, it also pays for a reply of up to 16 tokens."
        className="col-span-full"
        name="testModel"
        suggestions={connection?.models}
        value={testModel}
        onValue={setTestModel}
      />
    </DialogForm>
  );
}

export function ConnectionDialog({ trigger, connection }: Subject & Pick<DialogProps, "trigger">) {
  return (
    <Dialog
      trigger={trigger}
      title={connection?.name ?? "Add a connection"}
      description="Members of this workspace can run models through it, at its account's expense."
    >
      <ConnectionForm connection={connection} />
    </Dialog>
  );
}
