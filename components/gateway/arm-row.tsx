import { X } from "lucide-react";
import { mainFields, OptionInputs } from "@/components/forms/option-input";
import type { RowProps } from "@/components/forms/rows";
import { toSetting, toSpec } from "@/components/forms/setting";
import { StrategyChoices } from "@/components/forms/strategy-choices";
import { IconButton } from "@/components/ui/button";
import { Field, InputField, SelectField } from "@/components/ui/field";
import { Checkbox, Input } from "@/components/ui/input";
import type { FamilyForm } from "@/lib/engine/strategies/fields";
import type { Arm } from "@/lib/gateway/types";

const UNCHANGED = "as-recorded";

export function ArmRow({
  value: arm,
  index,
  families,
  onChange,
  onRemove,
}: RowProps<Arm> & { families: FamilyForm[] }) {
  const number = index + 1;
  const setting = toSetting(arm.spec);
  const [stage, ...chained] = setting.stages;
  const family = chained.length === 0 ? families.find(({ name }) => name === stage?.name) : undefined;
  const options = stage?.options ?? {};
  const setOptions = (change: Record<string, string>) =>
    setSpec(toSpec({ ...setting, stages: [{ name: stage?.name ?? "", options: { ...options, ...change } }] }));
  const setSpec = (spec: string) => onChange({ ...arm, spec });
  const fields = family?.fields.filter(({ name }) => name !== "recall") ?? [];
  const choices = families.filter(({ name }) => name !== UNCHANGED && name !== "full-history");
  return (
    <fieldset aria-label={`Variant ${number}`} className="relative grid min-w-0 gap-3 p-4 sm:grid-cols-3">
      <InputField
        label={number === 1 ? "Baseline’s name" : "Name"}
        required
        maxLength={40}
        value={arm.name}
        onValue={(name) => onChange({ ...arm, name })}
      />
      <SelectField
        label="Strategy"
        value={family?.name ?? ""}
        none={!family && "As in the spec"}
        options={[[UNCHANGED, "Unchanged"]]}
        onValue={setSpec}
      >
        <StrategyChoices families={choices} />
      </SelectField>
      <Field label="Spec">
        <Input required spellCheck={false} className="font-mono" value={arm.spec} onValue={setSpec} />
      </Field>
      <OptionInputs fields={mainFields(fields, options)} values={options} onChange={setOptions} />
      {family?.fields.some(({ name }) => name === "recall") && (
        <Checkbox
          className="col-span-full text-[13px]"
          checked={options.recall !== "false"}
          onChange={({ target }) => setOptions({ recall: target.checked ? "" : "false" })}
        >
          The agent can ask for a result back
        </Checkbox>
      )}
      {family && (
        <p className="col-span-full text-[13px] text-muted">
          {family.name === UNCHANGED ? "Requests go through as your agent sent them." : family.explanation}
        </p>
      )}
      {onRemove && (
        <IconButton icon={X} className="absolute top-1 right-2" label={`Remove variant ${number}`} onClick={onRemove} />
      )}
    </fieldset>
  );
}
