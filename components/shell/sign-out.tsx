"use client";

import { LogOut } from "lucide-react";
import { signOut } from "@/app/(auth)/actions";
import { Form, FormError, Submit } from "@/components/ui/form";

/** With `next`, whoever signs in afterwards is taken to that page. */
export function SignOut({ next }: { next?: string }) {
  async function send() {
    const form = new FormData();
    if (next) form.set("next", next);
    return { ok: true as const, value: await signOut(form) };
  }
  return (
    // `action` sends it until the page's scripts have loaded.
    <Form action={signOut} send={send} className="grid gap-1 p-1">
      {next && <input type="hidden" name="next" value={next} />}
      <Submit variant="ghost" size="sm" className="w-full justify-start">
        <LogOut /> Sign out
      </Submit>
      <FormError />
    </Form>
  );
}
