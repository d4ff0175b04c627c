"use client";

import { type ReactNode, useState } from "react";
import { saveAlertRules } from "@/app/(app)/settings/alerts/actions";
import { useCan } from "@/components/shell/can";
import { Card } from "@/components/ui/card";
import { Form, FormError, type Named, Submit } from "@/components/ui/form";
import { Checkbox, Input, type InputProps } from "@/components/ui/input";
import { type AlertRules, LEAST_RUNAWAY_USD } from "@/lib/reports/alerts";

export function RulesForm({ rules }: { rules: AlertRules }) {
  const [isSaved, setSaved] = useState(false);
  const canEdit = useCan("member");
  const send = (fields: Named<keyof AlertRules>) =>
    saveAlertRules({
      forecast: Boolean(fields.forecast),
      runaway: Boolean(fields.runaway),
      runawayUsd: fields.runawayUsd ? Number(fields.runawayUsd) : null,
      cache: Boolean(fields.cache),
      cachePoints: Number(fields.cachePoints),
      quiet: Boolean(fields.quiet),
      quietDays: Number(fields.quietDays),
    });
  const rule = (name: "forecast" | "runaway" | "cache" | "quiet", label: string, about: string, limit?: ReactNode) => (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-72">
        <Checkbox name={name} defaultChecked={rules[name]} className="w-fit font-medium">
          {label}
        </Checkbox>
        <p className="pl-6 text-[13px] text-muted">{about}</p>
      </div>
      {limit}
    </div>
  );
  const limit = (name: "runawayUsd" | "cachePoints" | "quietDays", unit: string, label: string, props: InputProps) => (
    <div className="flex items-center gap-2 pl-6 text-[13px] text-muted">
      <Input
        type="number"
        name={name}
        aria-label={label}
        defaultValue={rules[name] ?? ""}
        className="w-32"
        {...props}
      />
      <span className="w-11">{unit}</span>
    </div>
  );
  return (
    <Form send={send} onDone={() => setSaved(true)} onChange={() => setSaved(false)} className="grid gap-3">
      <Card>
        <fieldset disabled={!canEdit} className="min-w-0 divide-y">
          {rule(
            "forecast",
            "A budget is heading over",
            "From the 7th of the month, with two weeks of logs, if the forecast is 10% or more above it.",
          )}
          {rule(
            "runaway",
            "A conversation runs away",
            `It has cost this much since yesterday. Automatic is $${LEAST_RUNAWAY_USD}, or more if your conversations often cost that.`,
            limit("runawayUsd", "dollars", "A conversation's limit in dollars", {
              min: 0.01,
              step: "any",
              placeholder: "Automatic",
            }),
          )}
          {rule(
            "cache",
            "Cache hits fall",
            "By this much against the four weeks before, for an agent or a person, at a cost of $10 or more.",
            limit("cachePoints", "points", "Fall in percentage points", {
              min: 1,
              max: 100,
              step: "any",
              required: true,
            }),
          )}
          {rule(
            "quiet",
            "A machine goes quiet",
            "It has not synced for this long, so its spend is missing.",
            limit("quietDays", "days", "Days without a sync", { min: 1, max: 90, required: true }),
          )}
        </fieldset>
      </Card>
      <FormError />
      {canEdit && (
        <div className="flex items-center gap-3">
          <Submit variant="secondary">Save alerts</Submit>
          <p role="status" className="text-[13px] text-muted">
            {isSaved && "Saved."}
          </p>
        </div>
      )}
    </Form>
  );
}
