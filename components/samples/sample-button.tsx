import { FlaskConical } from "lucide-react";
import { trySamples } from "@/app/(app)/comparisons/actions";
import { ActionButton } from "@/components/ui/action-button";

export function SampleButton() {
  return (
    <ActionButton action={trySamples}>
      <FlaskConical /> Try sample data
    </ActionButton>
  );
}
