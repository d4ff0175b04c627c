"use client";

import { FileUp } from "lucide-react";
import { useRef } from "react";
import { useCan } from "@/components/shell/can";
import { InputField } from "@/components/ui/field";
import type { Named } from "@/components/ui/form";
import { FormDialog } from "@/components/ui/form-dialog";
import { useRouter } from "@/components/ui/navigation";
import { post } from "@/components/ui/post";
import { monthOf } from "@/lib/engine/calendar";
import type { InvoiceExport } from "@/lib/server/services/invoices/exports";
import { invoiceHref } from "./href";

export function LoadDialog({ providers }: { providers: string[] }) {
  const router = useRouter();
  const chooser = useRef<HTMLInputElement>(null);
  /** Stops at a file that is refused. Loading those before it again changes nothing. */
  async function send({ provider, organization }: Named<"provider" | "organization">) {
    let href = invoiceHref();
    for (const file of chooser.current?.files ?? []) {
      const query = new URLSearchParams({ name: file.name, provider, organization });
      const result = await post<InvoiceExport>(`/api/invoices?${query}`, file);
      if (!result.ok) {
        router.refresh();
        return result;
      }
      href = invoiceHref({ month: monthOf(result.value.to), provider: result.value.provider });
    }
    router.push(href);
    router.refresh();
    return { ok: true as const, value: null };
  }
  return (
    useCan("member") && (
      <FormDialog
        trigger={{ label: "Load an export", icon: <FileUp />, primary: true }}
        title="Load a provider's export"
        description="A newer export takes the place of an older one on the days that they share."
        label="Load"
        send={send}
      >
        <InputField
          ref={chooser}
          label="Files"
          type="file"
          multiple
          required
          hint="Cost or usage, as CSV or JSON. Only daily sums are kept."
        />
        <InputField
          name="provider"
          label="Provider (optional)"
          maxLength={100}
          suggestions={providers}
          hint="Only for a table of your own, with a date and a cost."
        />
        <InputField
          name="organization"
          label="Organization (optional)"
          maxLength={100}
          hint="Only if you have several at one provider. Exports with different names add up."
        />
      </FormDialog>
    )
  );
}
