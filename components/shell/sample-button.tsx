import { FlaskConical } from "lucide-react";
import { trySamples } from "@/app/(app)/comparisons/actions";
import { MemberButton } from "./can";

/** Its action decides which page the sample data opens on. */
export function SampleButton({ action = trySamples, size }: { action?: typeof trySamples; size?: "sm" }) {
  return (
    <MemberButton size={size} action={action.bind(null, {})}>
      <FlaskConical /> Try sample data
    </MemberButton>
  );
}
