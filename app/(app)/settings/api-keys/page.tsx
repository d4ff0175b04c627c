import { KeyRound, Plus } from "lucide-react";
import { ListRow, RevokeButton } from "@/components/settings/list-row";
import { SecretForm } from "@/components/settings/secret-form";
import { ListSection } from "@/components/ui/card";
import { InputField } from "@/components/ui/field";
import { Dialog } from "@/components/ui/form-dialog";
import { formatDate, formatDateTime } from "@/lib/engine/format";
import { listApiKeys } from "@/lib/server/services/api-keys/list";
import { load } from "@/lib/server/web/page";
import { addApiKey, removeApiKey } from "./actions";

export const metadata = { title: "API keys" };

function ApiKeyDialog() {
  return (
    <Dialog
      trigger={{ icon: <Plus />, label: "New key", primary: true }}
      title="New API key"
      description="Send it in the Authorization header, after the word Bearer."
    >
      <SecretForm noun="key" create={addApiKey}>
        <InputField
          label="Name"
          hint="Where it will be used."
          name="name"
          placeholder="Nightly CI"
          maxLength={100}
          required
        />
      </SecretForm>
    </Dialog>
  );
}

export default async function ApiKeysPage() {
  const keys = await load(listApiKeys, {});
  return (
    <ListSection
      title="API keys"
      description="A key acts in this workspace as the person who made it, with their current role. Owners see everyone's keys."
      actions={<ApiKeyDialog />}
      empty={{ icon: KeyRound, title: "No keys yet", description: "A key lets a script or a CI job use the REST API." }}
    >
      {keys.map(({ id, name, uploadOnly, lastCharacters, holder, createdAt, lastUsedAt }) => (
        <ListRow
          key={id}
          title={name}
          detail={[
            `tw_…${lastCharacters}`,
            ...(uploadOnly ? ["Upload only"] : []),
            `Made by ${holder} on ${formatDate(createdAt)}`,
            lastUsedAt ? `Last used ${formatDateTime(lastUsedAt)}` : "Never used",
          ].join(" · ")}
        >
          <RevokeButton noun="key" name={name} action={removeApiKey.bind(null, { id })} />
        </ListRow>
      ))}
    </ListSection>
  );
}
