"use client";
import { changeExperiment } from "@/app/(app)/gateway/actions";
import { useCan } from "@/components/shell/can";
import { FormDialog } from "@/components/ui/form-dialog";
import type { ExperimentDetail } from "@/lib/server/services/experiments/get";
import { CapFields, readCapChoice, type TypedCapChoice } from "./cap-fields";

export function CapDialog({ id, cap, spending }: Pick<ExperimentDetail, "id" | "cap" | "spending">) {
  return (
    useCan("member") && (
      <FormDialog
        trigger={{ label: "Change the cap" }}
        title="Change the cap"
        description="It counts all that was spent since the test began. An empty field stays as it is."
        label="Save the cap"
        send={(typed: TypedCapChoice) => changeExperiment({ id, ...readCapChoice(typed) })}
      >
        <CapFields mode={cap.mode} {...spending} />
      </FormDialog>
    )
  );
}
