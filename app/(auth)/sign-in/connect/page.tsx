import { notFound } from "next/navigation";
import { AuthForm, ErrandFields, SignInFields } from "@/components/auth/auth-form";
import type { PageInput } from "@/components/shell/page-input";
import { TextLink } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { errandOf, signInFor } from "@/lib/server/address";
import { describeProblem } from "@/lib/server/services/single-sign-on/problems";
import { currentRuntime } from "@/lib/server/web/current-runtime";
import { connectAccount } from "../../actions";

export const metadata = { title: "Connect your account" };

export default async function ConnectPage({ searchParams }: Pick<PageInput, "searchParams">) {
  const query = await searchParams;
  const provider = currentRuntime().settings.oidc ?? notFound();
  const problem = describeProblem(query.problem);
  return (
    <>
      {problem && <Notice tone="warn">{problem}</Notice>}
      <AuthForm
        title="Connect your account"
        description={`You keep your workspaces and keys, and use ${provider.name} from then on. Your password here stops working.`}
        submitLabel="Connect"
        action={connectAccount}
      >
        <ErrandFields {...errandOf(query)} />
        <SignInFields />
      </AuthForm>
      <p className="text-center text-[13px] text-muted">
        Lost your password? Whoever runs this server can reset it.{" "}
        <TextLink href={signInFor(query.next)}>Go back</TextLink>
      </p>
    </>
  );
}
