import { removeSamples } from "@/app/(app)/comparisons/actions";
import { ActionButton } from "@/components/ui/action-button";
import { Notice } from "@/components/ui/notice";

/** Samples can be made again at any time, so deleting them does not ask first. */
export function SampleNotice() {
  return (
    <Notice
      className="print:hidden"
      action={
        <ActionButton size="sm" action={removeSamples}>
          Delete sample data
        </ActionButton>
      }
    >
      <strong className="font-medium">Sample data is generated.</strong> No model was called and nothing was billed. It
      stays out of your totals.
    </Notice>
  );
}
