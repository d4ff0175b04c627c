import { FlaskConical } from "lucide-react";
import { trySamples } from "@/app/(app)/comparisons/actions";
import { Can } from "@/components/shell/can";
import { ActionButton } from "@/components/ui/action-button";

export function SampleButton() {
  return (
    <Can atLeast="member">
      <ActionButton action={trySamples}>
        <FlaskConical /> Try sample data
      </ActionButton>
    </Can>
  );
}
