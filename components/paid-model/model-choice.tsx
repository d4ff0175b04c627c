import { useId } from "react";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import type { ModelSettings } from "@/lib/models/settings";
import type { ConnectionSummary } from "@/lib/services/connections/list";

export type Connection = Pick<ConnectionSummary, "id" | "name" | "models" | "baseUrl">;

export interface ModelChoice {
  connectionId: string;
  model: string;
  settings: ModelSettings;
}

export function choiceOf({ id, models }: Connection): ModelChoice {
  return { connectionId: id, model: models[0] ?? "", settings: {} };
}

export function recipientOf({ name, baseUrl }: Connection): string {
  return `${name} (${new URL(baseUrl).host})`;
}

interface ModelChoiceFieldsProps {
  label: string;
  /** The name of the choice of no model, if there is one. */
  none?: string;
  connections: Connection[];
  value: ModelChoice | null;
  onChange(value: ModelChoice | null): void;
}

export function ModelChoiceFields({ label, none, connections, value, onChange }: ModelChoiceFieldsProps) {
  const listId = useId();
  const connectionOf = (id?: string) => connections.find((connection) => connection.id === id);
  const set = (change: ModelSettings) => value && onChange({ ...value, settings: { ...value.settings, ...change } });
  return (
    <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-[2fr_2fr_1fr_1fr]">
      <Field label={label}>
        <Select
          value={value?.connectionId ?? ""}
          onChange={({ target }) => {
            const connection = connectionOf(target.value);
            onChange(connection ? choiceOf(connection) : null);
          }}
        >
          {none && <option value="">{none}</option>}
          {connections.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
      </Field>
      {value && (
        <>
          <Field label="Model name">
            <Input
              required
              list={listId}
              value={value.model}
              onChange={({ target }) => onChange({ ...value, model: target.value })}
            />
          </Field>
          <datalist id={listId}>
            {connectionOf(value.connectionId)?.models.map((model) => (
              <option key={model} value={model} />
            ))}
          </datalist>
          <Field label="Thinking">
            <Select
              value={value.settings.thinking ?? ""}
              onChange={({ target }) => set({ thinking: (target.value || undefined) as ModelSettings["thinking"] })}
            >
              <option value="">default</option>
              <option>on</option>
              <option>off</option>
            </Select>
          </Field>
          <Field label="Temperature">
            <Input
              key={value.connectionId}
              {...{ type: "number", min: 0, max: 2, step: "any", placeholder: "default" }}
              defaultValue={value.settings.temperature}
              onChange={({ target }) => set({ temperature: target.value === "" ? undefined : target.valueAsNumber })}
            />
          </Field>
        </>
      )}
    </div>
  );
}
