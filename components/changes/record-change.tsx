"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { saveChange } from "@/app/(app)/plan/actions";
import { InputField, SelectField } from "@/components/ui/field";
import { Dialog, DialogForm } from "@/components/ui/form-dialog";
import { EFFORTS, type Setting } from "@/lib/engine/plan/changes/setting";
import type { ChangeOptions } from "@/lib/server/services/changes/list";
import { type WhenAndWho, WhenAndWhoFields, whenAndWho } from "./dialogs";

type Fields = WhenAndWho & { agent: string; value: string; title?: string };

interface Choice {
  label: string;
  fields(options: ChangeOptions): ReactNode;
  setting(value: string): Setting;
}

const VALUE = { name: "value", className: "col-span-full" };

const modelField = ({ models }: ChangeOptions) => (
  <>
    <InputField {...VALUE} label="New model" required list="changed-models" autoComplete="off" />
    <datalist id="changed-models">
      {models.map((model) => (
        <option key={model} value={model} />
      ))}
    </datalist>
  </>
);

const CHOICES = {
  compaction: {
    label: "The compaction point",
    fields: () => (
      <InputField
        {...VALUE}
        label="New point, in tokens"
        type="number"
        required
        hint="The value that you set. In Claude Code, autoCompactWindow."
      />
    ),
    setting: (value) => ({ kind: "compaction", tokens: Number(value) }),
  },
  "output-limit": {
    label: "The limit on tool output",
    fields: () => (
      <InputField
        {...VALUE}
        label="New limit, in characters"
        type="number"
        required
        hint="For a limit in tokens, as in Codex, multiply by 4."
      />
    ),
    setting: (value) => ({ kind: "output-limit", chars: Number(value) }),
  },
  model: { label: "The model", fields: modelField, setting: (model) => ({ kind: "model", model, subagents: false }) },
  "subagent-model": {
    label: "The sub-agents’ model",
    fields: modelField,
    setting: (model) => ({ kind: "model", model, subagents: true }),
  },
  effort: {
    label: "The reasoning effort",
    fields: () => (
      <SelectField {...VALUE} label="New effort" defaultValue="low" options={EFFORTS.map((level) => [level, level])} />
    ),
    setting: (value) => ({ kind: "effort", effort: value as (typeof EFFORTS)[number] }),
  },
  "cache-lifetime": {
    label: "The cache’s lifetime",
    fields: () => (
      <SelectField
        {...VALUE}
        label="New lifetime"
        options={[
          ["1h", "An hour"],
          ["5m", "Five minutes"],
        ]}
      />
    ),
    setting: (value) => ({ kind: "cache-lifetime", ttl: value === "1h" ? "1h" : "5m", subagents: false }),
  },
  service: {
    label: "Fast mode or the service tier",
    fields: () => (
      <SelectField
        {...VALUE}
        label="New service"
        options={[
          ["standard", "Standard speed"],
          ["flex", "The flex tier"],
        ]}
      />
    ),
    setting: (value) => ({ kind: "service", tier: value === "flex" ? "flex" : "standard" }),
  },
  other: {
    label: "Something else",
    fields: () => (
      <>
        <InputField
          name="title"
          className="col-span-full"
          label="What it was"
          required
          placeholder="A shorter AGENTS.md"
        />
        <InputField
          {...VALUE}
          label="Tag on the traces made with it"
          placeholder="prompt=short"
          hint="Logs do not show such a change. Without a tag, no saving is claimed."
        />
      </>
    ),
    setting: (tag) => ({ kind: "other", tag: tag || undefined }),
  },
} satisfies Record<string, Choice>;

function ChangeForm({ options }: { options: ChangeOptions }) {
  const [name, setName] = useState<keyof typeof CHOICES>("compaction");
  const choice: Choice = CHOICES[name];
  const send = ({ agent, title, value, ...rest }: Fields) =>
    saveChange({ agent, title, setting: choice.setting(value), ...whenAndWho(rest) });
  return (
    <DialogForm label="Record change" className="gap-3 sm:grid-cols-2" send={send}>
      <SelectField
        label="What changed"
        value={name}
        onValue={(chosen) => setName(chosen as typeof name)}
        options={Object.entries(CHOICES).map(([id, { label }]) => ({ id, name: label }))}
      />
      <SelectField label="Agent" name="agent" options={options.agents.map((agent) => [agent, agent])} />
      <div key={name} className="contents">
        {choice.fields(options)}
      </div>
      <WhenAndWhoFields options={options} />
    </DialogForm>
  );
}

export function RecordChange({ options }: { options: ChangeOptions }) {
  return (
    <Dialog
      trigger={{ label: "Record a change", icon: <Plus /> }}
      title="Record a change"
      description="The old setting is read from your earlier logs, so give only the new one."
    >
      <ChangeForm options={options} />
    </Dialog>
  );
}
