import { redirect } from "next/navigation";
import { AuthForm, SignInFields } from "@/components/auth/auth-form";
import { HOME } from "@/components/shell/lists";
import { Notice } from "@/components/ui/notice";
import { needsOwner } from "@/lib/server/services/accounts/needs-owner";
import { currentRuntime } from "@/lib/server/web/current-runtime";
import { currentAccount } from "@/lib/server/web/session";
import { signIn } from "../actions";

export const metadata = { title: "Sign in" };

export default async function SignInPage() {
  const account = await currentAccount();
  if (account?.workspaces.length) redirect(HOME);
  if (await needsOwner(currentRuntime().db)) redirect("/setup");
  return (
    <>
      {account && (
        <Notice tone="warn">{account.user.email} belongs to no workspace. Ask an owner for an invitation link.</Notice>
      )}
      <AuthForm title="Sign in" description="Use your account on this server." submitLabel="Sign in" action={signIn}>
        <SignInFields />
      </AuthForm>
      <p className="text-center text-[13px] text-muted">Lost your password? Whoever runs this server can reset it.</p>
    </>
  );
}
