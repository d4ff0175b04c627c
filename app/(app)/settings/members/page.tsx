import { InviteDialog } from "@/components/settings/invite-dialog";
import { JoinRuleForm } from "@/components/settings/join-rule-form";
import { ListRow, RevokeButton } from "@/components/settings/list-row";
import { MemberRow } from "@/components/settings/member-row";
import { NewWorkspace } from "@/components/settings/new-workspace";
import { ROLE_TERMS } from "@/components/shell/role-terms";
import { ListSection, Section } from "@/components/ui/card";
import { InputField } from "@/components/ui/field";
import { Form, FormError, Submit } from "@/components/ui/form";
import { formatDateTime } from "@/lib/engine/format";
import { listInvitations } from "@/lib/server/services/invitations/list";
import { listMembers } from "@/lib/server/services/members/list";
import { getJoinRule } from "@/lib/server/services/single-sign-on/join-rule";
import { currentRuntime } from "@/lib/server/web/current-runtime";
import { load } from "@/lib/server/web/page";
import { requireSession } from "@/lib/server/web/session";
import { saveWorkspaceName, withdrawInvitation } from "./actions";

export const metadata = { title: "Members" };

function Workspace({ name }: { name: string }) {
  return (
    <Section
      title="Workspace"
      description="Each workspace has its own members, traces, prices and connections."
      actions={<NewWorkspace />}
    >
      <Form send={saveWorkspaceName} className="flex max-w-sm flex-wrap items-end gap-2">
        <InputField
          label="Workspace name"
          className="flex-1"
          defaultValue={name}
          name="name"
          maxLength={100}
          required
        />
        <Submit variant="secondary">Rename</Submit>
        <FormError />
      </Form>
    </Section>
  );
}

export default async function MembersPage() {
  const { context, workspace } = await requireSession();
  const isOwner = workspace.role === "owner";
  const members = await load(listMembers, {});
  const invitations = isOwner ? await load(listInvitations, {}) : [];
  const owners = members.filter(({ role }) => role === "owner").length;
  return (
    <div className="grid grid-cols-1 gap-8">
      <ListSection
        title="Members"
        description={Object.values(ROLE_TERMS)
          .map(({ rights }) => rights)
          .join(" ")}
        actions={isOwner && <InviteDialog />}
        label="Members"
      >
        {members.map((member) => (
          <MemberRow
            key={member.userId}
            {...member}
            isSelf={member.userId === context.actor.userId}
            isLastOwner={member.role === "owner" && owners === 1}
          />
        ))}
      </ListSection>
      {invitations.length > 0 && (
        <ListSection title="Open invitations" description="Each link lets one person in." label="Open invitations">
          {invitations.map(({ id, label, role, expiresAt }) => (
            <ListRow key={id} title={label} detail={`${ROLE_TERMS[role].label} · Expires ${formatDateTime(expiresAt)}`}>
              <RevokeButton noun="invitation" name={label} action={withdrawInvitation.bind(null, { id })} />
            </ListRow>
          ))}
        </ListSection>
      )}
      {isOwner && currentRuntime().settings.oidc && (
        <Section
          title="Join without an invitation"
          description="Someone whose address at one of these domains your provider has verified joins at their first sign-in, and can read every trace here. With no domain, only invitations let people in."
        >
          <JoinRuleForm {...(await load(getJoinRule, {}))} />
        </Section>
      )}
      {isOwner && <Workspace name={workspace.name} />}
    </div>
  );
}
