"use client";
import { useState } from "react";
import { moveToStage } from "@/app/(app)/gateway/actions";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/field";
import type { Named } from "@/components/ui/form";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import { formatPercent } from "@/lib/engine/format";
import type { ExperimentDetail } from "@/lib/server/services/experiments/get";
import { CapFields, readCapChoice, type TypedCapChoice } from "./cap-fields";
import { describeSpent } from "./caps";

const CONTROL_SHARES = [0.05, 0.1, 0.2];
const USUAL_CONTROL = 0.1;

interface EveryoneDialogProps extends Pick<ExperimentDetail, "id" | "cap" | "spending" | "rollout"> {
  /** The one to offer comes first. `doubt` is what the test has not shown of it. */
  variants: { name: string; doubt: string | null }[];
  primary: boolean;
}

function Choices({ variants, rollout }: Pick<EveryoneDialogProps, "variants" | "rollout">) {
  const [chosen, choose] = useState(variants[0]?.name);
  const doubt = variants.find(({ name }) => name === chosen)?.doubt;
  const control = rollout?.controlShare ?? USUAL_CONTROL;
  const shares = [...new Set([0, ...CONTROL_SHARES, control])].sort((a, b) => a - b);
  return (
    <>
      {doubt && <Notice tone="warn">{doubt}</Notice>}
      <div className="grid grid-cols-2 gap-x-2 gap-y-1.5">
        <SelectField
          label="Variant"
          name="arm"
          value={chosen}
          options={variants.map(({ name }) => name)}
          onValue={choose}
        />
        <SelectField
          label="Control share"
          name="controlShare"
          defaultValue={control}
          options={shares.map((share) => [share, share ? formatPercent(share) : "None"])}
        />
        <p className="col-span-full text-muted text-xs">
          That share of conversations stays unchanged, so that the saving goes on being measured.
        </p>
      </div>
    </>
  );
}

export function EveryoneDialog({ id, cap, spending, rollout, variants, primary }: EveryoneDialogProps) {
  const send = ({ arm, controlShare, ...typed }: Named<"arm" | "controlShare"> & TypedCapChoice) =>
    moveToStage({ id, stage: "everyone", arm, controlShare: Number(controlShare), ...readCapChoice(typed) });
  return (
    <FormDialog
      trigger={<Button variant={primary ? "primary" : undefined}>{rollout ? "Adjust" : "Use for everyone"}</Button>}
      title="Use for everyone"
      description="It holds for every agent that is connected, with nothing new to paste. One click switches it back."
      label="Use for everyone"
      send={send}
    >
      <Choices {...{ variants, rollout }} />
      <div className="grid gap-1.5">
        <p className="font-medium text-[13px]">
          Cap <span className="font-normal text-muted">on all spend, with the {describeSpent(spending)} so far</span>
        </p>
        {/* A test's cap would stop a whole team, so it is never carried over unasked. */}
        <CapFields {...spending} mode={rollout ? cap.mode : "none"} />
      </div>
    </FormDialog>
  );
}
