"use client";

import { useState } from "react";
import { saveJoinRule } from "@/app/(app)/settings/members/actions";
import { ROLE_TERMS } from "@/components/shell/role-terms";
import { InputField, SelectField } from "@/components/ui/field";
import { Form, FormError, Submit } from "@/components/ui/form";
import type { getJoinRule } from "@/lib/server/services/single-sign-on/join-rule";

const ROLES = (["viewer", "member"] as const).map((role) => [role, ROLE_TERMS[role].label] as const);

export function JoinRuleForm({ domains, role }: Awaited<ReturnType<typeof getJoinRule>>) {
  const [saved, setSaved] = useState(false);
  return (
    <Form
      send={saveJoinRule}
      onChange={() => setSaved(false)}
      onDone={() => setSaved(true)}
      className="flex max-w-2xl flex-wrap items-end gap-2"
    >
      <InputField
        label="Email domains"
        className="flex-1 basis-56"
        name="domains"
        placeholder="example.com, example.org"
        defaultValue={domains.join(", ")}
      />
      <SelectField label="Join as" className="w-28" name="role" defaultValue={role} options={ROLES} />
      <Submit variant="secondary">Save</Submit>
      <p role="status" className="w-12 text-[13px] text-better leading-9">
        {saved && "Saved."}
      </p>
      <FormError />
    </Form>
  );
}
