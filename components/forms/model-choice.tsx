import { Fragment, type ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { InputField, SelectField } from "@/components/ui/field";
import type { ModelSettings } from "@/lib/engine/models/settings";
import type { ConnectionSummary } from "@/lib/server/services/connections/list";
import { ModelField } from "./model-field";

export type ConnectionChoice = Pick<ConnectionSummary, "id" | "name" | "models">;
export type Connection = ConnectionChoice & Pick<ConnectionSummary, "baseUrl">;

export interface ModelChoice {
  connectionId: string;
  model: string;
  settings: ModelSettings;
}

export function choiceOf({ id, models }: ConnectionChoice): ModelChoice {
  return { connectionId: id, model: models[0] ?? "", settings: {} };
}

export function recipientOf({ name, baseUrl }: Connection): string {
  return `${name} (${new URL(baseUrl).host})`;
}

interface ModelChoiceFieldsProps {
  label: string;
  /** The name of the choice of no model, if there is one. */
  none?: string | false;
  connections: ConnectionChoice[];
  value: ModelChoice | null;
  onChange(value: ModelChoice | null): void;
  withEffort?: boolean;
  /** Shown beside the choice of no model. */
  children?: ReactNode;
}

/** A connection, one of its models, and how it is called. */
export function ModelChoiceFields({
  label,
  none,
  connections,
  value,
  onChange,
  withEffort,
  children,
}: ModelChoiceFieldsProps) {
  const connectionOf = (id?: string) => connections.find((connection) => connection.id === id);
  const chosen = connectionOf(value?.connectionId);
  const set = (change: ModelSettings) => value && onChange({ ...value, settings: { ...value.settings, ...change } });
  const menu = (name: "thinking" | "effort") => ({
    none: "default",
    value: value?.settings[name] ?? "",
    onValue: (choice: string) => set({ [name]: choice || undefined }),
  });
  function choose(id: string) {
    const connection = connectionOf(id);
    onChange(connection ? choiceOf(connection) : null);
  }
  return (
    <div
      className={cn(
        "grid min-w-0 flex-1 gap-3 sm:grid-cols-2",
        withEffort ? "lg:grid-cols-[2fr_2fr_1fr_1fr_1fr]" : "lg:grid-cols-[2fr_2fr_1fr_1fr]",
      )}
    >
      <SelectField
        {...{ label, none }}
        value={value?.connectionId ?? ""}
        options={[value && !chosen ? [value.connectionId, "A deleted connection"] : false, ...connections]}
        onValue={choose}
      />
      {value ? (
        <Fragment key={value.connectionId}>
          <ModelField
            among={{ connectionId: value.connectionId }}
            required
            label="Model name"
            suggestions={chosen?.models}
            value={value.model}
            onValue={(model) => onChange({ ...value, model })}
          />
          <SelectField label="Thinking" options={["on", "off"]} {...menu("thinking")} />
          {withEffort && <SelectField label="Effort" options={["low", "medium", "high"]} {...menu("effort")} />}
          <InputField
            {...{ label: "Temperature", type: "number", min: 0, max: 2, step: "any", placeholder: "default" }}
            defaultValue={value.settings.temperature}
            onValue={(text) => set({ temperature: text === "" ? undefined : Number(text) })}
          />
        </Fragment>
      ) : (
        children
      )}
    </div>
  );
}
