import { Can } from "@/components/shell/can";
import { InputField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { PROVIDERS, type ProviderId } from "@/lib/engine/models/providers";

/** The fields of a connection that is saved along with the test. */
export function NewConnection({ provider }: { provider: ProviderId }) {
  const { label, baseUrl, keyVariable } = PROVIDERS[provider];
  return (
    <Can
      atLeast="owner"
      otherwise={
        <Notice tone="warn" className="col-span-full">
          No connection serves this model yet. An owner can add one here, or in Settings.
        </Notice>
      }
    >
      <InputField
        label={keyVariable ? `${label} API key` : "API key, if the server needs one"}
        hint="Kept encrypted as a connection, which every member can use at its account’s expense."
        className="sm:col-span-2"
        name="apiKey"
        type="password"
        autoComplete="new-password"
        required={keyVariable !== null}
      />
      <InputField
        key={provider}
        label="Base URL"
        hint={baseUrl && "Leave blank for the usual address."}
        name="baseUrl"
        inputMode="url"
        spellCheck={false}
        required={!baseUrl}
        placeholder={baseUrl ?? "https://models.example.com/v1"}
      />
    </Can>
  );
}
