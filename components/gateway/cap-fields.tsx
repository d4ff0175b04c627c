import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

export function CapFields({ maxUsd, maxTokens }: { maxUsd?: number | null; maxTokens?: number | null }) {
  return (
    <>
      <Field label="Cap in dollars" hint="For models with a price.">
        <Input name="maxUsd" type="number" min={0} step="any" defaultValue={maxUsd ?? undefined} />
      </Field>
      <Field label="Cap in tokens" hint="For models without one.">
        <Input name="maxTokens" type="number" min={1} step={1} defaultValue={maxTokens ?? undefined} />
      </Field>
    </>
  );
}
