import { redirect } from "next/navigation";
import { SignInForm } from "@/components/auth/auth-form";
import { needsOwner } from "@/lib/services/accounts/needs-owner";
import { currentRuntime } from "@/lib/web/current-runtime";
import { currentSession } from "@/lib/web/session";
import { signIn } from "../actions";

export const metadata = { title: "Sign in" };

export default async function SignInPage() {
  if (await currentSession()) redirect("/traces");
  if (await needsOwner(currentRuntime().db)) redirect("/setup");
  return <SignInForm action={signIn} />;
}
