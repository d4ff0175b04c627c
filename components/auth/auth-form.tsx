"use client";

import { type ReactNode, type SubmitEvent, useActionState } from "react";
import { signInWithProvider } from "@/app/(auth)/actions";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { InputField } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { Errand } from "@/lib/server/address";

interface SendProps {
  submitLabel: string;
  /** Resolves to an error message. On success it redirects. */
  action(previous: string | null, form: FormData): Promise<string>;
  children: ReactNode;
}

interface AuthFormProps extends SendProps {
  title: string;
  description: string;
  /** Single sign-on, which goes first. If it is required, it is the only way. */
  provider?: { name: string; required: boolean; errand: Errand } | null;
}

function Send({ submitLabel, action, variant, children }: SendProps & { variant: "primary" | "secondary" }) {
  // This sends the form until the page's scripts have loaded.
  const [refusal, submit] = useActionState(action, null);
  const { run, pending, error } = useAction();

  // React empties a form after its action, which would lose what was typed when the action refuses it.
  function submitAndKeep(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    // The browser keeps a link's place on the page through redirects, and never tells the server.
    if (form.has("next") && location.hash)
      form.set(
        "next",
        String(form.get("next")).replace(/#.*|$/, () => location.hash),
      );
    run(async () => ({ ok: false, error: await action(null, form) }));
  }

  return (
    <form action={submit} onSubmit={submitAndKeep} className="mt-5 grid gap-4">
      {children}
      <ErrorNotice error={error ?? refusal} />
      <Button type="submit" variant={variant} pending={pending} className="mt-1">
        {submitLabel}
      </Button>
    </form>
  );
}

export function AuthForm({ title, description, provider, ...form }: AuthFormProps) {
  return (
    <Card className="p-6 shadow-xs">
      <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">{title}</h1>
      <p className="wrap-anywhere mt-1 text-muted">{description}</p>
      {provider && (
        <Send variant="primary" submitLabel={`Continue with ${provider.name}`} action={signInWithProvider}>
          <ErrandFields {...provider.errand} />
        </Send>
      )}
      {provider && !provider.required && (
        <p className="mt-5 flex items-center gap-3 text-muted text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
          or with a password
        </p>
      )}
      {!provider?.required && <Send variant={provider ? "secondary" : "primary"} {...form} />}
    </Card>
  );
}

export function ErrandFields(errand: Errand) {
  return Object.entries(errand).map(([name, value]) => <input key={name} type="hidden" name={name} value={value} />);
}

export function SignInFields() {
  return (
    <>
      <InputField label="Email" name="email" type="email" autoComplete="username" required autoFocus />
      <InputField label="Password" name="password" type="password" autoComplete="current-password" required />
    </>
  );
}

export function NewPasswordField({ label }: { label: string }) {
  return (
    <InputField
      label={label}
      hint="At least 8 characters."
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={8}
      maxLength={128}
      required
    />
  );
}

export function AccountFields() {
  return (
    <>
      <InputField label="Your name" name="name" autoComplete="name" maxLength={100} required autoFocus />
      <InputField label="Email" name="email" type="email" autoComplete="username" required />
      <NewPasswordField label="Password" />
    </>
  );
}
