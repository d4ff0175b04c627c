import { PasswordForm } from "@/components/settings/password-form";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { listMembers } from "@/lib/server/services/members/list";
import { currentRuntime } from "@/lib/server/web/current-runtime";
import { load } from "@/lib/server/web/page";
import { requireSession } from "@/lib/server/web/session";

export const metadata = { title: "Account" };

export default async function AccountPage() {
  const { user, context } = await requireSession();
  const provider = currentRuntime().settings.oidc;
  const self = (await load(listMembers, {})).find(({ userId }) => userId === context.actor.userId);
  if (!self?.hasPassword) {
    const description = `${user.email} signs in with ${provider?.name ?? "single sign-on"}, and has no password here.`;
    return <Section title="Single sign-on" description={description} />;
  }
  return (
    <div className="grid gap-8">
      {provider && (
        <Section title="Single sign-on" description={`Use ${provider.name} in place of your password.`}>
          <ButtonLink href="/sign-in/connect" className="self-start">
            Connect your account
          </ButtonLink>
        </Section>
      )}
      <Section title="Password" description={`For ${user.email}. Changing it signs you out of every other browser.`}>
        <PasswordForm email={user.email} />
      </Section>
    </div>
  );
}
