import { redirect } from "next/navigation";
import { AuthForm, ErrandFields, SignInFields } from "@/components/auth/auth-form";
import { NoAccess } from "@/components/auth/no-access";
import { HOME } from "@/components/shell/lists";
import type { PageInput } from "@/components/shell/page-input";
import { Notice } from "@/components/ui/notice";
import { errandOf } from "@/lib/server/address";
import { needsOwner } from "@/lib/server/services/accounts/needs-owner";
import { describeProblem } from "@/lib/server/services/single-sign-on/problems";
import { currentRuntime } from "@/lib/server/web/current-runtime";
import { addressFor, currentAccount } from "@/lib/server/web/session";
import { shownProvider } from "@/lib/server/web/single-sign-on";
import { signIn } from "../actions";

export const metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: Pick<PageInput, "searchParams">) {
  const query = await searchParams;
  const errand = errandOf(query);
  const problem = describeProblem(query.problem);
  const account = await currentAccount();
  if (account) {
    const { user, session, workspaces } = account;
    const address = await addressFor(user.id, errand.next ?? HOME, session.activeWorkspaceId);
    if (address) redirect(address);
    if (!problem) return <NoAccess email={user.email} workspaces={workspaces} next={errand.next} />;
  }
  if (await needsOwner(currentRuntime().db)) redirect("/setup");
  const provider = shownProvider(errand);
  return (
    <>
      {problem && <Notice tone="error">{problem}</Notice>}
      <AuthForm
        title="Sign in"
        description="Use your account on this server."
        submitLabel="Sign in"
        action={signIn}
        provider={provider}
      >
        <ErrandFields {...errand} />
        <SignInFields />
      </AuthForm>
      {!provider?.required && (
        <p className="text-center text-[13px] text-muted">Lost your password? Whoever runs this server can reset it.</p>
      )}
    </>
  );
}
