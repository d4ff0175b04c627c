import { redirect } from "next/navigation";
import { AuthForm, InvitationField, SignInFields } from "@/components/auth/auth-form";
import { HOME } from "@/components/shell/lists";
import type { PageInput } from "@/components/shell/page-input";
import { Notice } from "@/components/ui/notice";
import { needsOwner } from "@/lib/server/services/accounts/needs-owner";
import { describeProblem } from "@/lib/server/services/single-sign-on/problems";
import { currentRuntime } from "@/lib/server/web/current-runtime";
import { currentAccount } from "@/lib/server/web/session";
import { shownProvider } from "@/lib/server/web/single-sign-on";
import { signIn } from "../actions";

export const metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: Pick<PageInput, "searchParams">) {
  const { problem, invitation } = await searchParams;
  const account = await currentAccount();
  if (account?.workspaces.length) redirect(HOME);
  if (await needsOwner(currentRuntime().db)) redirect("/setup");
  const provider = shownProvider(invitation);
  return (
    <>
      {describeProblem(problem) && <Notice tone="error">{describeProblem(problem)}</Notice>}
      {account && (
        <Notice tone="warn">{account.user.email} belongs to no workspace. Ask an owner for an invitation link.</Notice>
      )}
      <AuthForm
        title="Sign in"
        description="Use your account on this server."
        submitLabel="Sign in"
        action={signIn}
        provider={provider}
      >
        <InvitationField token={invitation} />
        <SignInFields />
      </AuthForm>
      {!provider?.required && (
        <p className="text-center text-[13px] text-muted">Lost your password? Whoever runs this server can reset it.</p>
      )}
    </>
  );
}
