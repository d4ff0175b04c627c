"use client";

import { Pencil, Plus } from "lucide-react";
import { addBudget, changeBudget } from "@/app/(app)/spend/budgets/actions";
import { SETTINGS } from "@/components/spend/href";
import { ButtonLink, IconButton } from "@/components/ui/button";
import { InputField, SelectField } from "@/components/ui/field";
import type { Named } from "@/components/ui/form";
import { FormDialog } from "@/components/ui/form-dialog";
import { Options } from "@/components/ui/input";
import { formatUsd } from "@/lib/engine/format";
import { DEFAULT_WARN_PERCENT } from "@/lib/reports/alerts";
import type { Budget, BudgetChoices } from "@/lib/server/services/budgets/list";

type Fields = Named<"owner" | "monthlyUsd" | "warnPercent">;

const ABOUT = "It starts again each month. It raises alerts, and stops no agent.";

const limitsOf = ({ monthlyUsd, warnPercent }: Fields) => ({
  monthlyUsd: Number(monthlyUsd),
  warnPercent: warnPercent ? Number(warnPercent) : null,
});

function LimitFields({ budget }: { budget?: Budget }) {
  return (
    <div className="grid grid-cols-2 gap-4">
      <InputField
        label="Dollars a month"
        hint={budget?.lastMonthUsd ? `Last month: ${formatUsd(budget.lastMonthUsd)}.` : undefined}
        {...{ name: "monthlyUsd", type: "number", min: 1, step: "any", required: true }}
        defaultValue={budget?.monthlyUsd}
      />
      <InputField
        label="Warn at percent"
        hint="Blank to hear only at 100%."
        {...{ name: "warnPercent", type: "number", min: 1, max: 99 }}
        defaultValue={budget ? (budget.warnPercent ?? "") : DEFAULT_WARN_PERCENT}
      />
    </div>
  );
}

export function NewBudget({ choices, primary }: { choices: BudgetChoices; primary?: boolean }) {
  const { workspace, teams, projects } = choices;
  if (!workspace && teams.length + projects.length === 0) {
    return (
      <ButtonLink size="sm" href={SETTINGS.people}>
        Add a team to budget for
      </ButtonLink>
    );
  }
  const among = (rows: { id: string }[], owner: string) => rows.find(({ id }) => id === owner)?.id;
  const send = (fields: Fields) =>
    addBudget({ teamId: among(teams, fields.owner), projectId: among(projects, fields.owner), ...limitsOf(fields) });
  return (
    <FormDialog
      trigger={{ icon: <Plus />, label: "Set a budget", primary }}
      title="Set a monthly budget"
      description={ABOUT}
      label="Save budget"
      send={send}
    >
      <SelectField label="For" name="owner" none={workspace && "The whole workspace"}>
        {Object.entries({ Teams: teams, Projects: projects }).map(
          ([label, rows]) =>
            rows.length > 0 && (
              <optgroup key={label} label={label}>
                <Options options={rows} />
              </optgroup>
            ),
        )}
      </SelectField>
      <LimitFields />
    </FormDialog>
  );
}

export function EditBudget({ budget, name }: { budget: Budget; name: string }) {
  return (
    <FormDialog
      trigger={<IconButton icon={Pencil} label={`Edit the budget of ${name}`} />}
      title={`Budget of ${name}`}
      description={ABOUT}
      label="Save budget"
      send={(fields: Fields) => changeBudget({ id: budget.id, ...limitsOf(fields) })}
    >
      <LimitFields budget={budget} />
    </FormDialog>
  );
}
