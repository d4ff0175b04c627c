"use client";
import { postComment } from "@/app/(app)/reports/actions";
import { saveDecision } from "@/app/(app)/reviews/actions";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { InputField, SelectField } from "@/components/ui/field";
import type { Named } from "@/components/ui/form";
import { FormDialog } from "@/components/ui/form-dialog";
import { CONTROL } from "@/components/ui/input";
import type { ChoiceName } from "@/lib/engine/plan/lever";
import { CHOICES, type Decision } from "@/lib/reports/review/report";
import { CHOICE_NAMES } from "@/lib/reports/review/wording";

interface DecisionProps {
  target: { id: string; agent: string; item: string; among: ChoiceName };
  title: string;
  owners: { id: string; name: string }[];
  /** Undefined until there is a decision. */
  choice?: Decision["choice"];
  suggested: Decision["choice"];
  ownerId: string;
  day: string;
}

export function DecisionDialog({ target, title, owners, choice, suggested, ownerId, day }: DecisionProps) {
  return (
    <FormDialog
      trigger={{ label: choice ? "Change decision" : "Decide" }}
      title={title}
      description={`If you adopt it, ${target.agent}’s logs are checked from that date for who has it, and for what it saves.`}
      label="Save decision"
      className="gap-3 sm:grid-cols-2"
      send={(fields: Named<"choice" | "ownerId" | "day">) => saveDecision({ ...target, ...fields })}
    >
      <SelectField
        label="Decision"
        name="choice"
        defaultValue={choice ?? suggested}
        options={CHOICES.map((value) => [value, CHOICE_NAMES[value]])}
      />
      <InputField label="Takes effect" name="day" type="date" required defaultValue={day} />
      <SelectField label="Owner" className="col-span-full" name="ownerId" defaultValue={ownerId} options={owners} />
    </FormDialog>
  );
}

export function CommentDialog(target: { id: string; about: Record<"agent" | "item" | "title", string> }) {
  return (
    <FormDialog
      trigger={
        <Button size="sm" variant="ghost" className="print:hidden">
          Comment
        </Button>
      }
      title={target.about.title}
      description="Your team sees the comment beside this item. A share link leaves it out."
      label="Save comment"
      send={({ body }: Named<"body">) => postComment({ ...target, body })}
    >
      <textarea name="body" aria-label="Comment" required className={cn(CONTROL, "h-24 py-2")} />
    </FormDialog>
  );
}
